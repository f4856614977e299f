// Sends a newcomer to the join form before the rest of the page has cost them anything.
import { guestTokenKey, pageEvent } from "../common/api.js";
import { adoptToken, fromFragment } from "../common/storage.js";

const token = adoptToken(guestTokenKey(pageEvent()));
if (!token || fromFragment("code")) location.replace(`/e/${pageEvent()}/join${location.hash}`);
else
  import("./play.js").then(
    ({ play }) => play(token),
    () => setTimeout(() => location.reload(), 3000),
  );
