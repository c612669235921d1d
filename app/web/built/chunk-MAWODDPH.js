import{Ab as l,C as y,G as u,Ha as v,Ia as d,Ja as f,Jb as w,Lb as k,Xa as p,k as i,y as n}from"./chunk-CYHM5PT7.js";async function b({title:r="Your recovery code",why:t=void 0,action:a="I have kept it"}={}){let{code:e}=await f("/v1/me/recovery-code/draft",void 0,{repeatable:!0}),o=new URL("#/sign-in",location.href).href,c=`Turnbook recovery code for ${i().name}

${e}

Use it once, at ${o}

Or open this link, which also brings the keys that sign your moves:
${p(e)}
`,s=[t&&n("p",t),n("p","This code signs you in once, on any device. Keep it outside this browser: it is not shown again."),k("Recovery code",e,"recovery-code"),n("div",l("Save as a file",()=>y("turnbook-recovery-code.txt",c,"text/plain"))),n("small","The file also holds the keys that sign your moves. The code works once you confirm below.")],m=null;await w({title:r,body:s,action:a,send:()=>m=v("PUT","/v1/me/recovery-code",{body:{code:e},repeatable:!0})});let h=await m?.then(()=>!0,()=>!1);return h||u("The code that was shown will not work. Nothing has changed."),!!h}async function g(r){let[{recovery_code_made_at:t},{channels:a,kinds:e}]=await Promise.all([d("/v1/me/devices",{},r),d("/v1/me/channels",{},r)]),o=a.some(({kind:c,status:s})=>c==="email"&&s==="active");return t!==null||o&&e.includes("email")}function I(r){let t=l("Make a recovery code",()=>b().then(o=>e.hidden=o)),e=n("aside.card.row.apart#recovery-reminder",{hidden:!0},n("p","If this browser's data is cleared, you lose your games. A recovery code brings them back."),t);return i()&&g(r).then(o=>e.hidden=o,()=>{}),e}export{b as a,g as b,I as c};
