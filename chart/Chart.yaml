apiVersion: v2
name: belay
description: A multi-tenant MCP gateway for Slack, with rules, approvals and a ledger
type: application
version: 0.3.0
