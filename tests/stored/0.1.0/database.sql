CREATE TABLE public.allowances (
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    reason text NOT NULL,
    destination text NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.belay_migrations (
    "position" integer NOT NULL,
    hash text NOT NULL
);
CREATE TABLE public.clients (
    id text NOT NULL,
    name text NOT NULL,
    redirect_uris jsonb NOT NULL,
    seen_at timestamp(3) with time zone NOT NULL,
    fresh_until timestamp(3) with time zone,
    used_at timestamp(3) with time zone
);
CREATE TABLE public.codes (
    hash text NOT NULL,
    workspace_id text NOT NULL,
    member_id text NOT NULL,
    consent jsonb NOT NULL,
    connection_id text,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.connections (
    id text NOT NULL,
    workspace_id text NOT NULL,
    kind text NOT NULL,
    member_id text,
    name text NOT NULL,
    client_id text,
    redirect_uri text,
    identities text[] NOT NULL,
    level text NOT NULL,
    approval text NOT NULL,
    key_hash text,
    channels jsonb,
    approver text,
    ask_person text,
    ask_channel text,
    expires_at timestamp(3) with time zone,
    revoked_at timestamp(3) with time zone,
    created_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.directory_entries (
    workspace_id text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    handle text NOT NULL,
    real_name text NOT NULL,
    key text NOT NULL,
    handle_key text,
    real_key text,
    retired boolean NOT NULL,
    shared boolean NOT NULL,
    bot boolean NOT NULL,
    guest boolean NOT NULL,
    teams text[] NOT NULL,
    seen_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.directory_lists (
    workspace_id text NOT NULL,
    kind text NOT NULL,
    teams text[] NOT NULL,
    cursor text,
    pages integer NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    complete_at timestamp(3) with time zone
);
CREATE TABLE public.grants (
    connection_id text NOT NULL,
    workspace_id text NOT NULL,
    secret_hash text NOT NULL,
    resource text NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    rotated_at jsonb NOT NULL
);
CREATE TABLE public.install_states (
    state_hash text NOT NULL,
    workspace_id text NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.jobs (
    id text NOT NULL,
    kind text NOT NULL,
    workspace_id text,
    subject text NOT NULL,
    due_at timestamp(3) with time zone NOT NULL,
    lease_until timestamp(3) with time zone,
    version integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.ledger (
    id text NOT NULL,
    workspace_id text NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    member_id text,
    connection_id text,
    client text NOT NULL,
    identity text,
    tool text NOT NULL,
    conversations text[] NOT NULL,
    conversation_kinds text[] NOT NULL,
    decision text,
    reasons text[] NOT NULL,
    approver text,
    outcome text NOT NULL,
    duration_ms integer,
    slack_calls integer DEFAULT 0 NOT NULL,
    receipt_id text,
    detail jsonb
);
CREATE TABLE public.ledger_marks (
    workspace_id text NOT NULL,
    up_to timestamp(3) with time zone NOT NULL,
    tidied_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.ledger_readers (
    workspace_id text NOT NULL,
    conversation text NOT NULL,
    connection_id text NOT NULL,
    at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.ledger_totals (
    workspace_id text NOT NULL,
    reach text NOT NULL,
    facet text NOT NULL,
    since timestamp(3) with time zone NOT NULL,
    key text NOT NULL,
    calls integer NOT NULL,
    refusals integer NOT NULL,
    holds integer NOT NULL,
    slack_calls integer NOT NULL
);
CREATE TABLE public.members (
    id text NOT NULL,
    workspace_id text NOT NULL,
    slack_user_id text NOT NULL,
    name text NOT NULL,
    time_zone text DEFAULT 'UTC'::text NOT NULL,
    role text DEFAULT 'member'::text NOT NULL,
    slack_admin boolean DEFAULT false NOT NULL,
    guest boolean DEFAULT false NOT NULL,
    teams text[] NOT NULL,
    status text DEFAULT 'active'::text NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    checked_at timestamp(3) with time zone
);
CREATE TABLE public.private_reads (
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    conversation text NOT NULL,
    at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.receipts (
    id text NOT NULL,
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    member_id text,
    tool text NOT NULL,
    identity text NOT NULL,
    state text NOT NULL,
    fingerprint text,
    match_until timestamp(3) with time zone NOT NULL,
    conversation text,
    subject text,
    thread_ts text,
    undo jsonb,
    summary text,
    ticket_id text,
    at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.rules (
    id text NOT NULL,
    workspace_id text NOT NULL,
    verdict text NOT NULL,
    access text NOT NULL,
    where_by text NOT NULL,
    where_value text NOT NULL,
    who_by text NOT NULL,
    who_value text,
    identity text,
    created_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.secrets (
    id text NOT NULL,
    value_sealed text NOT NULL
);
CREATE TABLE public.sessions (
    hash text NOT NULL,
    workspace_id text NOT NULL,
    member_id text NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.setup_links (
    secret_hash text NOT NULL,
    kind text NOT NULL,
    workspace_id text,
    slug text,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.sign_ins (
    state_hash text NOT NULL,
    workspace_id text NOT NULL,
    browser_hash text NOT NULL,
    purpose jsonb NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.slack_tokens (
    id text NOT NULL,
    workspace_id text NOT NULL,
    owner text NOT NULL,
    access_token_sealed text NOT NULL,
    refresh_token_sealed text,
    expires_at timestamp(3) with time zone,
    scopes text[] NOT NULL,
    level text,
    serial text DEFAULT ''::text NOT NULL,
    lease_until timestamp(3) with time zone,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.tickets (
    id text NOT NULL,
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    member_id text,
    kind text NOT NULL,
    state text NOT NULL,
    content_sealed text NOT NULL,
    result_sealed text,
    people text[] NOT NULL,
    settled_by text,
    receipt_id text,
    conversation text,
    ts text,
    thread_ts text,
    direct boolean DEFAULT false NOT NULL,
    doubted_ts text,
    listened_at timestamp(3) with time zone,
    remind_at timestamp(3) with time zone,
    created_at timestamp(3) with time zone NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL,
    ended_at timestamp(3) with time zone
);
CREATE TABLE public.workspaces (
    id text NOT NULL,
    slug text NOT NULL,
    name text NOT NULL,
    team_id text,
    enterprise_id text,
    org_wide boolean DEFAULT false NOT NULL,
    slack_url text,
    app_id text,
    client_id text,
    client_secret_sealed text,
    signing_secret_sealed text,
    app_token_sealed text,
    pkce boolean DEFAULT false NOT NULL,
    send_secret boolean DEFAULT false NOT NULL,
    rotation boolean DEFAULT false NOT NULL,
    events text DEFAULT 'http'::text NOT NULL,
    events_proved_at timestamp(3) with time zone,
    events_heard_at timestamp(3) with time zone,
    bot_user_id text,
    setup_done_at timestamp(3) with time zone,
    open_signup boolean DEFAULT false NOT NULL,
    settings jsonb NOT NULL,
    created_at timestamp(3) with time zone NOT NULL
);
INSERT INTO public.allowances VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'as_me', '', '2027-01-01 13:26:39.562+00');
INSERT INTO public.belay_migrations VALUES (0, '9f521bf241c9bf1a5fc44964fd250cf4e828e019890096b768ef6b3dc074851b');
INSERT INTO public.clients VALUES ('client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'Test client', '["http://127.0.0.1:4321/callback"]', '2027-01-01 05:26:37.268+00', NULL, '2027-01-01 05:26:38.115+00');
INSERT INTO public.codes VALUES ('knGeqnb5f3sF973qhf2IXXSCeUYgoOWpZxZu1apiWLg', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxzwc3d56cea572f7d4c9597', '{"level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:40193/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "jeDel7u6bgtJpx3UbuzfUnEO7RYGXokdB-yVKBP-HHk"}', NULL, '2027-01-01 05:41:46.789+00');
INSERT INTO public.connections VALUES ('con_mycjvr9v09cb7c9120fc791c7915', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'grant', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'Test client', 'client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'http://127.0.0.1:4321/callback', '{me,bot}', 'send', 'risky', NULL, NULL, NULL, NULL, NULL, '2027-04-01 05:26:38.035+00', NULL, '2027-01-01 05:26:38.035+00');
INSERT INTO public.connections VALUES ('con_mycjvroz38786042ad125a0791f2', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'key', NULL, 'ci', NULL, NULL, '{bot}', 'send', 'never', 'phAl0xIU6c6CjLlN5-ESnLKtVZDlWGU5otB48yt7DWc', '{"named": [], "patterns": ["*"]}', NULL, NULL, NULL, NULL, NULL, '2027-01-01 05:26:38.579+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'C0DBZTJ9PK8', 'channel', 'general', '', '', 'general', NULL, NULL, false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.586+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'C0SC7MYFUKK', 'channel', 'eng', '', '', 'eng', NULL, NULL, false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.586+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'C0EL8AEPCZL', 'channel', 'random', '', '', 'random', NULL, NULL, false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.586+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'C0N39LB8DTN', 'channel', 'partners', '', '', 'partners', NULL, NULL, false, true, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.586+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'U0831RW28TB', 'person', 'Belay', 'belay', 'Belay', 'belay', NULL, NULL, false, false, true, false, '{T0R2Z630757}', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'U0GL32SL9ND', 'person', 'ana', 'ana', 'Ana Admin', 'ana', NULL, 'ana-admin', false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'U02U3Q8US2E', 'person', 'ben', 'ben', 'Ben Brook', 'ben', NULL, 'ben-brook', false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'U0P34DP4AHF', 'person', 'cy', 'cy', 'Cy Cole', 'cy', NULL, 'cy-cole', false, false, false, false, '{T0R2Z630757}', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'U0BC515DSWG', 'person', 'gus', 'gus', 'Gus Guest', 'gus', NULL, 'gus-guest', false, false, false, true, '{T0R2Z630757}', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_lists VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'person', '{}', NULL, 1, '2027-01-01 05:26:36.587+00', '2027-01-01 05:26:36.587+00');
INSERT INTO public.directory_lists VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'channel', '{}', NULL, 1, '2027-01-01 05:26:36.586+00', '2027-01-01 05:26:36.586+00');
INSERT INTO public.grants VALUES ('con_mycjvr9v09cb7c9120fc791c7915', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'nPEHM-lUNpxGD-dKGzu8cdfgvKrnygXeC7sEzdZ_nVQ', 'http://127.0.0.1:40193/w/acme/mcp', 0, '[]');
INSERT INTO public.install_states VALUES ('Ja0ilZYOm9asaE2_sCRwzYMJFAAkWaw4JY9w-P93tio', 'ws_mycjvy3bc43cea94774b9b0890d8', '2027-01-01 06:06:47.263+00');
INSERT INTO public.jobs VALUES ('members.hourly//', 'members.hourly', NULL, '', '2027-01-01 06:26:35.375+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep setups//', 'sweep setups', NULL, '', '2027-01-01 06:26:35.299+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep ledger//', 'sweep ledger', NULL, '', '2027-01-01 06:26:35.489+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjvp2oe4f6d929c963fd0086b0/bot', 'token.refresh', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'bot', '2027-01-01 15:26:35.912+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_mycjvp2oe4f6d929c963fd0086b0/person', 'directory.fill', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'person', '2027-01-01 06:26:37.102+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_mycjvp2oe4f6d929c963fd0086b0/channel', 'directory.fill', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'channel', '2027-01-01 06:26:37.17+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvr3j4a2eed6c58f0d9784788', 'token.refresh', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvr3j4a2eed6c58f0d9784788', '2027-01-01 15:26:37.717+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjvp2oe4f6d929c963fd0086b0/tkt_mycjvs8q9ec7af8c44230941c077', 'ticket', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'tkt_mycjvs8q9ec7af8c44230941c077', '2027-01-02 05:26:39.798+00', NULL, 2, 0);
INSERT INTO public.jobs VALUES ('grants.sweep//', 'grants.sweep', NULL, '', '2027-01-01 05:46:40.139+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjvp2oe4f6d929c963fd0086b0/tkt_mycjvt8e61352a049ce2c55e6f4a', 'ticket', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'tkt_mycjvt8e61352a049ce2c55e6f4a', '2027-01-02 05:36:40.574+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('listen/ws_mycjvp2oe4f6d929c963fd0086b0/', 'listen', 'ws_mycjvp2oe4f6d929c963fd0086b0', '', '2027-01-01 05:41:43.634+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjvp2oe4f6d929c963fd0086b0/tkt_mycjvvjl2b712e362512c661ee6a', 'ticket', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'tkt_mycjvvjl2b712e362512c661ee6a', '2027-01-01 05:37:43.569+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvxr454bd984759d4a1b7248d', 'token.refresh', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxr454bd984759d4a1b7248d', '2027-01-01 15:36:46.375+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvxzwc3d56cea572f7d4c9597', 'token.refresh', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxzwc3d56cea572f7d4c9597', '2027-01-01 15:36:46.691+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('roll up ledger//', 'roll up ledger', NULL, '', '2027-01-01 05:38:00+00', NULL, 0, 0);
INSERT INTO public.ledger VALUES ('led_mycjvp7992571e0b1c15526cc84e', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:35.349+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "acme"}');
INSERT INTO public.ledger VALUES ('led_mycjvpwfbddc6b09be163c3da4aa', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:36.255+00', 'change', NULL, NULL, 'operator', NULL, 'bot.connect', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"by": "token", "bot": "U0831RW28TB"}');
INSERT INTO public.ledger VALUES ('led_mycjvr3q6a96bb3e41440a362d95', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:37.814+00', 'change', 'mem_mycjvr3j4a2eed6c58f0d9784788', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_mycjvrax9dede1335e00863a91f5', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:38.073+00', 'change', 'mem_mycjvr3j4a2eed6c58f0d9784788', NULL, 'console', NULL, 'connection.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "Test client", "level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "connection": "con_mycjvr9v09cb7c9120fc791c7915", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}');
INSERT INTO public.ledger VALUES ('led_mycjvrpna685f9fcbaa154c14461', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:38.603+00', 'change', NULL, NULL, 'operator', NULL, 'key.create', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "ci", "level": "send", "approval": "never", "channels": [], "patterns": ["*"], "connection": "con_mycjvroz38786042ad125a0791f2"}');
INSERT INTO public.ledger VALUES ('led_mycjvrtu113436a785e469035952', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:38.754+00', 'change', NULL, NULL, 'operator', NULL, 'rule.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"id": "rul_mycjvrtj07edac5019053c85c3b6", "who": "everyone", "where": "channel", "access": "both", "verdict": "deny", "identity": null, "whoValue": null, "whereValue": "C0DBZTJ9PK8"}');
INSERT INTO public.ledger VALUES ('rcp_mycjvrz072ef21b86d719e571b0f', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:38.94+00', 'write', NULL, 'con_mycjvroz38786042ad125a0791f2', 'ci', 'bot', 'slack_post_message', '{C0SC7MYFUKK}', '{public}', 'allow', '{}', NULL, 'ok', 206, 2, 'rcp_mycjvrz072ef21b86d719e571b0f', NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjvs8g7de13dc690d8d5a38d3e', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:39.28+00', 'write', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'con_mycjvr9v09cb7c9120fc791c7915', 'Test client', 'me', 'slack_post_message', '{C0SC7MYFUKK}', '{public}', 'hold', '{as_me}', 'U02U3Q8US2E', 'ok', 110, 1, 'rcp_mycjvs8g7de13dc690d8d5a38d3e', '{"alwaysAllow": true}');
INSERT INTO public.ledger VALUES ('led_mycjvstfb1556e341d25a93b60c6', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:26:40.035+00', 'read', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'con_mycjvr9v09cb7c9120fc791c7915', 'Test client', 'me', 'slack_read_messages', '{C00U8XUYVEM}', '{private}', 'allow', '{}', NULL, 'ok', 79, 2, NULL, NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjvt7gf0b04ede2f54b51acfff', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:36:40.54+00', 'write', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'con_mycjvr9v09cb7c9120fc791c7915', 'Test client', 'me', 'slack_post_message', '{C0SC7MYFUKK}', '{public}', 'hold', '{leak}', NULL, 'held', NULL, 1, 'rcp_mycjvt7gf0b04ede2f54b51acfff', NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjvviu3773de2ffb5cdcb7b59f', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:36:43.542+00', 'write', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'con_mycjvr9v09cb7c9120fc791c7915', 'Test client', 'bot', 'ask_on_slack', '{D09CA8RHW8O}', '{dm}', 'allow', '{}', NULL, 'ok', 357, 4, 'rcp_mycjvviu3773de2ffb5cdcb7b59f', NULL);
INSERT INTO public.ledger VALUES ('led_mycjvxro6a8e8edffcffccab6e4d', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:36:46.452+00', 'change', 'mem_mycjvxr454bd984759d4a1b7248d', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}');
INSERT INTO public.ledger VALUES ('led_mycjvy01b103aeacca5d3c739925', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:36:46.753+00', 'change', 'mem_mycjvxzwc3d56cea572f7d4c9597', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_mycjvy3o96b829b643afeca9caa5', 'ws_mycjvy3bc43cea94774b9b0890d8', '2027-01-01 05:36:46.884+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "globex"}');
INSERT INTO public.ledger VALUES ('led_mycjvy5pb93efd8fe8761592b144', 'ws_mycjvy3bc43cea94774b9b0890d8', '2027-01-01 05:36:46.957+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.reopen', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"expiresAt": 1799991406931}');
INSERT INTO public.ledger_marks VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', '2027-01-01 05:34:40.139+00', '2027-01-01 05:36:40.139+00');
INSERT INTO public.ledger_readers VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'C00U8XUYVEM', 'con_mycjvr9v09cb7c9120fc791c7915', '2027-01-01 05:26:40.035+00');
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_mycjvroz38786042ad125a0791f2', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'public/C0SC7MYFUKK', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'private/C00U8XUYVEM', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_mycjvr9v09cb7c9120fc791c7915', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'hour', 'all', '2027-01-01 05:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'all', '2026-12-31 06:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_mycjvr9v09cb7c9120fc791c7915', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_mycjvroz38786042ad125a0791f2', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'private/C00U8XUYVEM', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'public/C0SC7MYFUKK', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'all', '2026-12-26 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_mycjvr9v09cb7c9120fc791c7915', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_mycjvroz38786042ad125a0791f2', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'private/C00U8XUYVEM', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'public/C0SC7MYFUKK', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'all', '2026-12-03 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_mycjvr9v09cb7c9120fc791c7915', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_mycjvroz38786042ad125a0791f2', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'private/C00U8XUYVEM', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'public/C0SC7MYFUKK', 2, 0, 1, 3);
INSERT INTO public.members VALUES ('mem_mycjvr3j4a2eed6c58f0d9784788', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'U02U3Q8US2E', 'Ben Brook', 'UTC', 'member', false, false, '{T0R2Z630757}', 'active', '2027-01-01 05:26:37.805+00', NULL);
INSERT INTO public.members VALUES ('mem_mycjvxr454bd984759d4a1b7248d', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'U0GL32SL9ND', 'Ana Admin', 'UTC', 'member', true, false, '{T0R2Z630757}', 'active', '2027-01-01 05:36:46.431+00', NULL);
INSERT INTO public.members VALUES ('mem_mycjvxzwc3d56cea572f7d4c9597', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'U0P34DP4AHF', 'Cy Cole', 'UTC', 'member', false, false, '{T0R2Z630757}', 'active', '2027-01-01 05:36:46.747+00', NULL);
INSERT INTO public.private_reads VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'C00U8XUYVEM', '2027-01-01 05:26:40.035+00');
INSERT INTO public.receipts VALUES ('rcp_mycjvrz072ef21b86d719e571b0f', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvroz38786042ad125a0791f2', NULL, 'slack_post_message', 'bot', 'sent', 'QuEfdurshRaOQEmPKaUPZDz6ABJi_P9rGVU91O0SF0g', '2027-01-01 05:31:39.039+00', 'C0SC7MYFUKK', 'C0SC7MYFUKK/1798781199.011109', NULL, '{"ts": "1798781199.011109", "channel": "C0SC7MYFUKK"}', 'Sent to #eng with ts 1798781199.011109 (https://acme.slack.com/archives/C0SC7MYFUKK/p1798781199011109).', NULL, '2027-01-01 05:26:38.94+00');
INSERT INTO public.receipts VALUES ('rcp_mycjvs8g7de13dc690d8d5a38d3e', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'slack_post_message', 'me', 'sent', '3ZXfbI6Lldc7xTn920wt6uRZt4imZNwkh6nHSO7bEoQ', '2027-01-01 05:31:39.752+00', 'C0SC7MYFUKK', 'C0SC7MYFUKK/1798781199.728488', NULL, '{"ts": "1798781199.728488", "channel": "C0SC7MYFUKK"}', 'Sent to #eng with ts 1798781199.728488 (https://acme.slack.com/archives/C0SC7MYFUKK/p1798781199728488).', NULL, '2027-01-01 05:26:39.642+00');
INSERT INTO public.receipts VALUES ('rcp_mycjvt7gf0b04ede2f54b51acfff', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'slack_post_message', 'me', 'held', 'l2z4d1snuKB6fz5lhMXct4BKr_hvPUyAJVNRQdiY62A', '2027-01-03 05:36:40.574+00', NULL, NULL, NULL, NULL, NULL, 'tkt_mycjvt8e61352a049ce2c55e6f4a', '2027-01-01 05:36:40.54+00');
INSERT INTO public.receipts VALUES ('rcp_mycjvviu3773de2ffb5cdcb7b59f', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'ask_on_slack', 'bot', 'sent', '56-aDgUGZvrJQqfEzyhQYfRlwi9fQqm3WiWZR2a_Pak', '2027-01-02 05:41:43.569+00', 'D09CA8RHW8O', NULL, '1798781803.713867', '{"ticket": "tkt_mycjvvjl2b712e362512c661ee6a"}', 'Asked; ticket tkt_mycjvvjl2b712e362512c661ee6a.', 'tkt_mycjvvjl2b712e362512c661ee6a', '2027-01-01 05:36:43.542+00');
INSERT INTO public.rules VALUES ('rul_mycjvrtj07edac5019053c85c3b6', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'deny', 'both', 'channel', 'C0DBZTJ9PK8', 'everyone', NULL, NULL, '2027-01-01 05:26:38.743+00');
INSERT INTO public.secrets VALUES ('fingerprint', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNlY3JldHMudmFsdWVfc2VhbGVkL2ZpbmdlcnByaW50In0..GWs5IYEDPMaAv6tP.LhRT6ChwrLX7Bt7R-Z3MR9sJA63qNWD1hwaPupSQRFJVvQuwyVV_-q9rbQ.7h_jOlwOKvwhOQmEbGUNhw');
INSERT INTO public.sessions VALUES ('AMxM6lYSQouyGLqZF5IOMUPGCL_SgrViT5qGXQ8MQQ4', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvr3j4a2eed6c58f0d9784788', '2027-01-08 05:26:37.922+00');
INSERT INTO public.sessions VALUES ('yRaNMZeLycmZ3mU-HYUzOWPZA5zS79fI-JDfd04TJt0', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxr454bd984759d4a1b7248d', '2027-01-08 05:36:46.51+00');
INSERT INTO public.sessions VALUES ('oqehhMx6l9anWY2zeaTnnGm9fDd5oVY-j8P5x7dBIyU', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxzwc3d56cea572f7d4c9597', '2027-01-08 05:36:46.798+00');
INSERT INTO public.setup_links VALUES ('-d00wer2yei_gmzxdY5RZ6QgXgFo9qwamhAikdqTv6o', 'invite', 'ws_mycjvy3bc43cea94774b9b0890d8', NULL, '2027-01-15 05:36:46.931+00');
INSERT INTO public.sign_ins VALUES ('dSgqHePt2wS1eqBrd-ser_PhFpNzaesDXUTQ0UOBKQk', 'ws_mycjvp2oe4f6d929c963fd0086b0', '2P4wDdQWjnTLdOaf5sT2Qz86m9usUIQolEjQZ6zHvFM', '{"consent": {"level": "send", "state": "the client''s state", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:40193/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "jeDel7u6bgtJpx3UbuzfUnEO7RYGXokdB-yVKBP-HHk"}}', '2027-01-01 05:46:46.86+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0/bot', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'bot', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p2cDJvZTRmNmQ5MjljOTYzZmQwMDg2YjAvYm90In0..8Sh5KKJGpvYg4ZRW.fl_GBBaEcq0yeXm0qGBe-QKtYbTMELtkM6cNHDW4GC67c38Vu8D5vKxWaZA.RBjuPgG9oK7nqjT9YvlwMg', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqdnAyb2U0ZjZkOTI5Yzk2M2ZkMDA4NmIwL2JvdCJ9..Qbcn6uyT77KiOz3K.1IE_QD4bJByHL3YzjnLfNW6R6QCmwJUWw7Xgg8LgIP-eMtWLr9gpI45gJT4B_3FhGZ5AWC5cbQ.xocTlqWtxDSVmpqUZ3dmpw', '2027-01-01 17:26:35.912+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,chat:write,files:write,im:write,mpim:write,reactions:write,chat:write.public}', NULL, '29882f72-b9e5-45aa-b9df-4d7e9c3ef532', NULL, '2027-01-01 05:26:36.122+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvr3j4a2eed6c58f0d9784788', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p2cDJvZTRmNmQ5MjljOTYzZmQwMDg2YjAvbWVtX215Y2p2cjNqNGEyZWVkNmM1OGYwZDk3ODQ3ODgifQ..O6c5TGmon-kaPEb5.NQnFZPR72V6dANR5evl0ubS0LcKvp4Nn0FOX9EZm1oME6i4Jf0KFFvBs-so.jsE5LaOHhYHefWLpwNpMCg', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqdnAyb2U0ZjZkOTI5Yzk2M2ZkMDA4NmIwL21lbV9teWNqdnIzajRhMmVlZDZjNThmMGQ5Nzg0Nzg4In0..iPRZZ7mryVdTvg6P.F5VWDE0S54Ta0ENMTW3JHfh265mZJseWmrsKcftl8-Aq-UE05m4Z7u-TG2KdCJfPRKgj6Bhh1Q.1-BENfx7oLSZZibXdztSEg', '2027-01-01 17:26:37.717+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', '09725808-8ddc-4438-a9bf-8f329795cf80', NULL, '2027-01-01 05:26:37.862+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvxr454bd984759d4a1b7248d', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxr454bd984759d4a1b7248d', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p2cDJvZTRmNmQ5MjljOTYzZmQwMDg2YjAvbWVtX215Y2p2eHI0NTRiZDk4NDc1OWQ0YTFiNzI0OGQifQ..lNkwa7a-bDhJpzRS.mZtColkwUQGVI07GQrzbgkGzCHkHByaLzq0qQQcozlhbR0SiMcD5O4AWmdg.7xrO-qTodVlp1mbcL38W5w', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqdnAyb2U0ZjZkOTI5Yzk2M2ZkMDA4NmIwL21lbV9teWNqdnhyNDU0YmQ5ODQ3NTlkNGExYjcyNDhkIn0..pmRvASKIvvXX1T2b.R0IgiC0D6Mt4eBfMBtQQOiWWre9FPdA3ykEXLsC6hfSXYiavOtLfnt4Vu0U2nqbUGDA1yt0x0g.9wQUC1Itf_mNEwhvpYzLsg', '2027-01-01 17:36:46.375+00', '{users:read}', NULL, 'a2f88e36-311c-4959-b572-ffa1bf316892', NULL, '2027-01-01 05:36:46.5+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0/mem_mycjvxzwc3d56cea572f7d4c9597', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'mem_mycjvxzwc3d56cea572f7d4c9597', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p2cDJvZTRmNmQ5MjljOTYzZmQwMDg2YjAvbWVtX215Y2p2eHp3YzNkNTZjZWE1NzJmN2Q0Yzk1OTcifQ..tCyxDKqAQcyJXFfe.L2VPsPAG-ixvO2-w01VP3i5lSGSZFNZjlKhOI7q5m4PsT9WeTE6o-Hsr_8Q.h3wkFNRl12UUCJ0kDDK2Mg', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqdnAyb2U0ZjZkOTI5Yzk2M2ZkMDA4NmIwL21lbV9teWNqdnh6d2MzZDU2Y2VhNTcyZjdkNGM5NTk3In0..6oN-IER0c7nhUPes.fveL1BdjqXtkOiZUbtpvBU6Ow-P9pUckHdLbBYzoRQBB66mI6naXoFkPy3oHctkm2wmv4icTIQ.-vMxA1y2axrp3b5dZV3B5A', '2027-01-01 17:36:46.691+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', '1d9e2a85-3a3f-4390-ab7b-67a8c6203276', NULL, '2027-01-01 05:36:46.773+00');
INSERT INTO public.tickets VALUES ('tkt_mycjvs8q9ec7af8c44230941c077', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'write', 'done', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p2czhxOWVjN2FmOGM0NDIzMDk0MWMwNzcifQ..36SaKKqmxsGfw36e.MRyAi6imXDwBU1ZM3sRnM4ccg9yTi6G6dc26-rrc6igcYBiWu7d_v-TcGHubs5NoQvzrXBqeT65eI1igfuBFvrzkvTIb6yglvZ8LMBQIH0J7kEzbH-KaAYOFLhTofmEYSC-oWKkUKDBdDyPggIbUyD2GcALiIsogPSjVpIV6dCG8zC4uDKyMydz6xr8rb-SJci58TZhcGls_oeC0KgAUVRuufqbF1HUPwGtuAY7j0bNAG2VkZyza3dwn9dXoXisM3FvJzx6KCUyPxbyq4hA5SHvbJDif6m4ul9n34sgncFj_JlXxukD1w8V-OfGTgwYvNQdzjGNiBcD7ASmejUSL_e2FJcAk09JnNc2PB70vK6KThh6VlNXMG_c9AeWIVADMzd3kdbHAUOUFgOIh5_5wdGj2SemnUtpLPXRVla_rRA_wJFVcT8HnrWVZacmXMSF3Utod7pWtR0jLSmqZw9H9ZRYkJa9KdN2ppZS6mcoWfHp23VaZYktxlbc9GFBiUBK7XRHrSqkxKLxNGgv_D2xzE3ThzEycfMUFbnXgYbEOC460_QN5BAHeXQS3uIieO1eNg4SX6aBEUN5Uo1pybK3W8obNN2hIDuq22whLJfloMMku1dFrXbWafj5KvUf6e9SQ6uhsshy2ph_7_AiFhf7qc73zohCuPmt_W25Y5a7GDqjqiTIU_uslCJWiy5Z54BKHhIcC-s1YC4u_eOzD8Q.BStUvE4C7QFpJ1glJZAsYQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMucmVzdWx0X3NlYWxlZC90a3RfbXljanZzOHE5ZWM3YWY4YzQ0MjMwOTQxYzA3NyJ9..kOOgoBFWx6uCo7y7.9qX-2DtpAD2OJlTfeJT8ITtHN2aqWHwmOiHrM14YXw2Q9yfDKEmHBGoMxBoP60b4pMrsiUQsXJIL8hbTR7DFaDIuYyDlTF_IurFY6fFqK6U6MdpL9UKVWsuwHfvXjxHpOunT4JTFN9mV_cTkTT1Oy3yjG4iorstd8O4fJetS3fLS9bB0_ervWYJkw4MPe9lx0yE0Y-nCBRA6LqbDZ8TWBTqAANaVubxDG4zuz6y1ZKgTkwpcRv5nAGRdzLd-GrAAp_pd-Vk9uejp1T6YszoS.Y5PyWaGIfcTixPbbfEem0Q', '{U02U3Q8US2E}', 'U02U3Q8US2E', 'rcp_mycjvs8g7de13dc690d8d5a38d3e', 'D09CA8RHW8O', '1798781199.406109', '1798781199.406109', false, NULL, NULL, NULL, '2027-01-01 05:26:39.297+00', '2027-01-02 05:26:39.29+00', '2027-01-01 05:26:39.798+00');
INSERT INTO public.tickets VALUES ('tkt_mycjvt8e61352a049ce2c55e6f4a', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p2dDhlNjEzNTJhMDQ5Y2UyYzU1ZTZmNGEifQ..snvh_iYKRaTjLUMF.bNjfByr7CLu712A1fv6z2UGIOGziXDnspPj69ziWkFzRbxy9oCb4iH3ctt6MUi7gRQ3RTOY5gJJm8P5qHl8tEwAXxIBc6fJbO5srJ2_PXqsqiRl-YzdMKxFJDORJgFh24HUi--YFNvjlVlBFXKtiK82tGKBnH-zR36c4po7E7YBvfvwatHhB9rY_nnxP_7dxsE3Hi_3GEZVe-vW3kBshTD3l6NVCZxx2l8xdgUYfabdddUS_-O9LZFi9zPyu3WyVazoGpNGFCxPzWZOVRibW6UZJY7c6qKYjJBf1ls-2elapIMlNrCm1GA3hgSpwmH5bJp19V6ewliZosmdxaqXqDOHcqOVnAo70bdfXNeWMLOrOSaSmMDKltxxwmq6174aW5NhKMMg5Tpdt78fYOYn7ZCYyWk6iolplVGbp4miuxAxDebwdCucOBK9x1EVW8VmRroy7TUV5Jp5sugV0cnr71_ef1SnNgw_EPMsKRrPfazx8xmgn2DkEPLefDFVP1Drg6RYwRfMn0A_qh3vEJSXbZA8FIJVVs_tkxFmfBafMfShaYzxPo_Iy0ul9DUUD413bdmmR_i2o6409mbcG-z1cl9-fNqordDF08t5dUWPktwyS-mXPafsCITGYpYUS19zJ4-C0_8zb1TsAQQ59rX59rWikgyTgTKMxFwrGNcmggXjTOCfHCqEvMdidlmSJS6KFJHKszOuEPAY8c5RUJ81Y6MSZWM_2MTktdRWXhDHCBepoMq11dxlpJrEqDRF4hvEPVt-A2YDq_bAsvt3XtQHkG1qsMWZf3szERWfqSWG7aaGT9ueL.uLnuMIjQiPLHjmNXHFvmDw', NULL, '{U02U3Q8US2E}', NULL, 'rcp_mycjvt7gf0b04ede2f54b51acfff', 'D09CA8RHW8O', '1798781800.708488', '1798781800.708488', false, NULL, NULL, NULL, '2027-01-01 05:36:40.591+00', '2027-01-02 05:36:40.574+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_mycjvvjl2b712e362512c661ee6a', 'ws_mycjvp2oe4f6d929c963fd0086b0', 'con_mycjvr9v09cb7c9120fc791c7915', 'mem_mycjvr3j4a2eed6c58f0d9784788', 'question', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p2dmpsMmI3MTJlMzYyNTEyYzY2MWVlNmEifQ..ABZZAyJFeIqKtWG3.Z5w8h0Z6gjo_t8nG4cYJahux6ICZRisYkvioXWXDTUOWK1wc_0M8eSximOo0UdEK2YD3OOqs0QcXELkzTPoMPjxm_6AQ47EG71MDjGEDk8buSK7wQvbrmav1HeO0LdpOExWZgy2SlgL8FKrIdRnl3-6G2Q9fcRvdubGSFbH0i1I.LRhtLTMzYIOjKPiv_U0T8A', NULL, '{U02U3Q8US2E}', NULL, 'rcp_mycjvviu3773de2ffb5cdcb7b59f', 'D09CA8RHW8O', '1798781803.713867', '1798781803.713867', true, NULL, '2027-01-01 05:36:43.569+00', '2027-01-01 17:36:43.569+00', '2027-01-01 05:36:43.573+00', '2027-01-02 05:36:43.569+00', NULL);
INSERT INTO public.workspaces VALUES ('ws_mycjvp2oe4f6d929c963fd0086b0', 'acme', 'acme', 'T0R2Z630757', NULL, false, 'https://acme.slack.com/', 'A0ZL0GZJ7Z9', '1333858838286.7344332137623', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljanZwMm9lNGY2ZDkyOWM5NjNmZDAwODZiMCJ9..RKRB2CnaIm4MCWHd.L9mgB4ArZU65mRWTwF5Oscm6gMMnzbDFrvS7VgCE-XA.fYibaBnMqUvXnmJf7c6L9A', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuc2lnbmluZ19zZWNyZXRfc2VhbGVkL3dzX215Y2p2cDJvZTRmNmQ5MjljOTYzZmQwMDg2YjAifQ..nr2jIMNmkTf-R7Ro.0lvxOb0CTPOz5teZApDsdJcrwy_kx757G9whtDZE1jo.VcAOqLdYuQI4XQFCzt9K0w', NULL, false, false, true, 'http', NULL, '2027-01-01 05:26:39.064+00', 'U0831RW28TB', '2027-01-01 05:26:36.365+00', false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:26:35.271+00');
INSERT INTO public.workspaces VALUES ('ws_mycjvy3bc43cea94774b9b0890d8', 'globex', 'globex', NULL, NULL, false, NULL, NULL, '9052409713725.8469700278452', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljanZ5M2JjNDNjZWE5NDc3NGI5YjA4OTBkOCJ9..yXV4mPRAutWV0Frj.GYVRZY-XlRyDl-zXsYou7Eh5uFRF7anMaI39hH5XfQk.MTF-GU2o19iZ-NxZf-BrLw', NULL, 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuYXBwX3Rva2VuX3NlYWxlZC93c19teWNqdnkzYmM0M2NlYTk0Nzc0YjliMDg5MGQ4In0..9uM6vZ91ngzdhRhe.9ygiZwTj3sEBSUEpgMxSYQwvjSS8Gk0qksT4AnsNG8gZQ7gxuOSplpNjjZLNWvky7VCqjZ_cGxVSdgOioyR76wMHyxiJdX57F3ozzq_adVQR5q_rvxmF5AJ1KrgBxY9ufA.33azYHOxWPyKFRqC2uu0oQ', false, false, false, 'socket', NULL, NULL, NULL, NULL, false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:36:46.877+00');
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_connection_id_reason_destination_pk PRIMARY KEY (connection_id, reason, destination);
ALTER TABLE ONLY public.belay_migrations
    ADD CONSTRAINT belay_migrations_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.clients
    ADD CONSTRAINT clients_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_key_hash_unique UNIQUE (key_hash);
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.directory_entries
    ADD CONSTRAINT directory_entries_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.directory_lists
    ADD CONSTRAINT directory_lists_workspace_id_kind_pk PRIMARY KEY (workspace_id, kind);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (connection_id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_secret_hash_unique UNIQUE (secret_hash);
ALTER TABLE ONLY public.install_states
    ADD CONSTRAINT install_states_pkey PRIMARY KEY (state_hash);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_marks
    ADD CONSTRAINT ledger_marks_pkey PRIMARY KEY (workspace_id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_readers
    ADD CONSTRAINT ledger_readers_workspace_id_conversation_connection_id_pk PRIMARY KEY (workspace_id, conversation, connection_id);
ALTER TABLE ONLY public.ledger_totals
    ADD CONSTRAINT ledger_totals_key PRIMARY KEY (workspace_id, reach, facet, since, key);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_connection_id_conversation_pk PRIMARY KEY (connection_id, conversation);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.setup_links
    ADD CONSTRAINT setup_links_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (state_hash);
ALTER TABLE ONLY public.slack_tokens
    ADD CONSTRAINT slack_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_slug_unique UNIQUE (slug);
CREATE INDEX clients_seen ON public.clients USING btree (seen_at);
CREATE INDEX connections_member ON public.connections USING btree (workspace_id, member_id);
CREATE INDEX directory_handle ON public.directory_entries USING btree (workspace_id, handle_key) WHERE (handle_key IS NOT NULL);
CREATE INDEX directory_key ON public.directory_entries USING btree (workspace_id, kind, key, id);
CREATE INDEX directory_real ON public.directory_entries USING btree (workspace_id, real_key) WHERE (real_key IS NOT NULL);
CREATE INDEX jobs_due ON public.jobs USING btree (due_at);
CREATE INDEX jobs_workspace ON public.jobs USING btree (workspace_id);
CREATE INDEX ledger_connection ON public.ledger USING btree (connection_id, at);
CREATE INDEX ledger_conversations ON public.ledger USING gin (conversations);
CREATE INDEX ledger_member ON public.ledger USING btree (member_id, at);
CREATE INDEX ledger_time ON public.ledger USING btree (workspace_id, at, id);
CREATE INDEX members_name ON public.members USING btree (workspace_id, name);
CREATE UNIQUE INDEX members_person ON public.members USING btree (workspace_id, slack_user_id);
CREATE INDEX receipts_connection ON public.receipts USING btree (connection_id, at);
CREATE UNIQUE INDEX receipts_once ON public.receipts USING btree (connection_id, fingerprint) WHERE (fingerprint IS NOT NULL);
CREATE INDEX receipts_subject ON public.receipts USING btree (workspace_id, subject);
CREATE INDEX rules_workspace ON public.rules USING btree (workspace_id);
CREATE INDEX sessions_member ON public.sessions USING btree (member_id);
CREATE INDEX setup_links_workspace ON public.setup_links USING btree (workspace_id);
CREATE INDEX slack_tokens_workspace ON public.slack_tokens USING btree (workspace_id);
CREATE INDEX tickets_connection ON public.tickets USING btree (connection_id, created_at);
CREATE INDEX tickets_conversation ON public.tickets USING btree (workspace_id, conversation);
CREATE INDEX tickets_member ON public.tickets USING btree (workspace_id, member_id, created_at);
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_member_id_members_id_fk FOREIGN KEY (member_id) REFERENCES public.members(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_member_id_members_id_fk FOREIGN KEY (member_id) REFERENCES public.members(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.directory_entries
    ADD CONSTRAINT directory_entries_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.directory_lists
    ADD CONSTRAINT directory_lists_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.install_states
    ADD CONSTRAINT install_states_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ledger_marks
    ADD CONSTRAINT ledger_marks_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ledger_readers
    ADD CONSTRAINT ledger_readers_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ledger_totals
    ADD CONSTRAINT ledger_totals_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_member_id_members_id_fk FOREIGN KEY (member_id) REFERENCES public.members(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.setup_links
    ADD CONSTRAINT setup_links_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.slack_tokens
    ADD CONSTRAINT slack_tokens_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
