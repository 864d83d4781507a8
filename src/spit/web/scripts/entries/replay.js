// A replay's page.
import { listenForCalls } from "../calls/loader.js";
import { enterPage } from "../navigation/any-page.js";
import "../screens/replay/replay.js";

enterPage();
listenForCalls();
