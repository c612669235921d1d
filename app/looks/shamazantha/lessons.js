// What a guided game of Shamazantha says at each choice.

import { phrase } from "../../ui/phrases.js";

export const lessons = {
  cut: phrase(
    "You are the cutter. Tap the scissors to cut the ring into portions. You will choose last, so leave no portion much better than the rest.",
  ),
  cuts: phrase(
    "More cuts make smaller portions, and more turns. Tap a cut again to mend it, and confirm when you like the portions.",
  ),
  choose: phrase(
    "Take one whole portion: tap a parcel in it that you want to keep. Whoever keeps the most of a variety scores its big number at the end.",
  ),
  chooseOrDisintegrate: phrase(
    "Take a portion by tapping a parcel to keep. Or take nothing, and tap parcels that you kept before to cash in their little people.",
  ),
  keep: phrase(
    "You keep at least one. The rest of the portion is disintegrated, and scores its little people at once. Tap to keep more, then confirm.",
  ),
  disintegrate: phrase(
    "A disintegrated parcel scores its people for good, but no longer counts for a majority. It pays for varieties that you cannot win.",
  ),
  waiting: phrase(
    "The other player is deciding. A crown marks who has kept the most of a variety. Tap any piece to read about it.",
  ),
  over: phrase(
    "After six rounds each crown has paid its variety's number. Open a score to see where its points came from.",
  ),
};
