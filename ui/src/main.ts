import { mount } from "svelte";
import "./app.css";
import App from "./App.svelte";
import { applyTheme } from "./theme";

applyTheme("system");
mount(App, { target: document.body });
