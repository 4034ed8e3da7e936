// Starts the site.

import { render } from "preact";
import { Engine } from "./engine/engine";
import EngineWorker from "./engine/worker?worker";
import { sheetOf, styleScreens } from "./screens/styles";
import { Router } from "./site/router";
import { Site } from "./site/Site";
import css from "./site/site.css?inline";

styleScreens(document, sheetOf(css));
render(<Site router={new Router(new Engine(() => new EngineWorker()))} />, document.body);
