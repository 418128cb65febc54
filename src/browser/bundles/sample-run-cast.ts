import { pacingOf } from "../../player/pacing.js";
import { parseRecording } from "../../transcript/recording.js";
import { provide } from "../parts.js";

provide({ parseRecording, pacingOf });
