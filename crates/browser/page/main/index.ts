// Runs in the page's own world, before its scripts. It leaves no global behind.

import { followCauses } from "./cause";
import { followCopying } from "./copying";
import { followHearing } from "./hearing";
import { followListeners } from "./listeners";
import { followMoving } from "./moving";
import { followRequests } from "./requests";
import { followStorage } from "./storage";
import { followTimers } from "./timers";

followCauses();
followTimers();
followRequests();
followStorage();
followListeners();
followHearing();
followCopying();
followMoving();
