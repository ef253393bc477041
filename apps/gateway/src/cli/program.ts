import { Command } from "commander";
import { description, version } from "../../../../package.json";
import { addBackupCommands } from "./backup.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addKeyCommands } from "./key.ts";
import { addLedgerCommands } from "./ledger.ts";
import { addRulesCommands } from "./rules.ts";
import { addServeCommands } from "./serve.ts";
import { addWorkspaceCommands } from "./workspace.ts";

const SETTINGS = `
Settings are read from the environment:
  BELAY_URL               the address that people use (http://localhost:8080)
  HOST, PORT              where to listen (127.0.0.1, 8080)
  DATABASE_URL            PostgreSQL; unset for the embedded database
  BELAY_DATA_DIR          the embedded database and the generated key (.belay)
  BELAY_SECRET_KEY        encrypts Slack's tokens; generated if unset
docs/operating/self-hosting.md has the rest.`;

export function createProgram(): Command {
  const program = new Command("belay").description(description).version(version);
  program.showHelpAfterError("Add --help for usage.").addHelpText("after", SETTINGS);
  addServeCommands(program);
  addDoctorCommand(program);
  addWorkspaceCommands(program);
  addKeyCommands(program);
  addRulesCommands(program);
  addLedgerCommands(program);
  addBackupCommands(program);
  return program;
}
