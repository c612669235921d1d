// Starts Swagger UI on this server's description. "Execute" sends the signed-in player's token.

import { me, onIdentity } from "../browser/identity.js";
import { recall } from "../browser/storage.js";
import { isolated } from "../ui/words.js";

const root = new URL(".", location.href);

function showSender() {
  document.getElementById("sender").textContent = me()
    ? `Requests are real, and are sent as ${isolated(me().name)}.`
    : "Requests are real, and are sent as a spectator unless you authorize with a token.";
}

function withToken(request) {
  const ours = new URL(request.url, root).origin === root.origin;
  if (ours && me()) request.headers.Authorization ??= `Bearer ${me().token}`;
  return request;
}

const dark = (recall("scheme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
document.documentElement.classList.toggle("dark-mode", dark);
showSender();
onIdentity(showSender);

// A proxy may serve Turnbook under a path, so the requests go to wherever this page came from.
const described = await (await fetch(new URL("openapi.json", root))).json();
window.SwaggerUIBundle({
  dom_id: "#reference",
  spec: { ...described, servers: [{ url: root.href.replace(/\/$/, "") }] },
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  tryItOutEnabled: true,
  requestInterceptor: withToken,
  // The curl line that it shows is made before the token is added, so a screenshot gives nothing away.
  showMutatedRequest: false,
  validatorUrl: null,
});
