// A replay's page.
import { enterPage } from "../navigation/any-page.js";
import "../screens/replay/replay.js";

enterPage();
