// Clears the settings after "Clear my data". The server asks for that in a header too, but browsers
// ignore the header over plain HTTP.
import { forgetSettings } from "../settings.js";

forgetSettings();
history.replaceState(null, "", location.pathname);
