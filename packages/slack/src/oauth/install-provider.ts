// A module of its own, so that it can be loaded on first use: a bundled CommonJS package has no named exports then.
export { InstallProvider } from "@slack/oauth";
