import { addAnswers } from "../element/answers.js";
import { provide } from "../parts.js";

provide({ addAnswers });
