import { followServer } from "../preview/page.js";

followServer();
