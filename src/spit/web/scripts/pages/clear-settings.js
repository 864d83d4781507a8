// Over plain HTTP, browsers ignore the header that asks them to clear their storage.
import { forgetSettings } from "../settings.js";

forgetSettings();
history.replaceState(null, "", location.pathname);
