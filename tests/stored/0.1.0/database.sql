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
INSERT INTO public.allowances VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'as_me', '', '2027-01-01 13:29:20.512+00');
INSERT INTO public.belay_migrations VALUES (0, '9f521bf241c9bf1a5fc44964fd250cf4e828e019890096b768ef6b3dc074851b');
INSERT INTO public.clients VALUES ('client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'Test client', '["http://127.0.0.1:4321/callback"]', '2027-01-01 05:29:19.211+00', NULL, '2027-01-01 05:29:19.789+00');
INSERT INTO public.codes VALUES ('9waBGBrNCM9SZoLVZwCxaHWaBO7uKw1m8nEKP_V6PW4', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzg3u2eaf3d321c5307e22524', '{"level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:32991/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "HPykTp-8-kkBAvqZTQSW0u9hHtnodijSz69zE8N4umM"}', NULL, '2027-01-01 05:44:30.219+00');
INSERT INTO public.connections VALUES ('con_mycjz81nc8deabc5f8d809c89f20', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'grant', 'mem_mycjz7yuf52e87de616a0629510e', 'Test client', 'client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'http://127.0.0.1:4321/callback', '{me,bot}', 'send', 'risky', NULL, NULL, NULL, NULL, NULL, '2027-04-01 05:29:19.739+00', NULL, '2027-01-01 05:29:19.739+00');
INSERT INTO public.connections VALUES ('con_mycjz88od9309dcf88eedae03830', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'key', NULL, 'ci', NULL, NULL, '{bot}', 'send', 'never', 'OByKW3meftPXfEvAAdrI5iuxonz5dgB0O_SPPs9GXjk', '{"named": [], "patterns": ["*"]}', NULL, NULL, NULL, NULL, NULL, '2027-01-01 05:29:19.992+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'C03LH61JJVF', 'channel', 'general', '', '', 'general', NULL, NULL, false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.77+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'C0ILOZGPOVR', 'channel', 'eng', '', '', 'eng', NULL, NULL, false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.77+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'C04UPMWZ7AS', 'channel', 'random', '', '', 'random', NULL, NULL, false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.77+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'C0DCQXTI84U', 'channel', 'partners', '', '', 'partners', NULL, NULL, false, true, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.77+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'U0YCJ4EC34I', 'person', 'Belay', 'belay', 'Belay', 'belay', NULL, NULL, false, false, true, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'U06UKFAV3YK', 'person', 'ana', 'ana', 'Ana Admin', 'ana', NULL, 'ana-admin', false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'U0T3L2R4MDL', 'person', 'ben', 'ben', 'Ben Brook', 'ben', NULL, 'ben-brook', false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'U0FCLQ7E4SM', 'person', 'cy', 'cy', 'Cy Cole', 'cy', NULL, 'cy-cole', false, false, false, false, '{T0HCGILA1GE}', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_entries VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'U01LMDNNN7N', 'person', 'gus', 'gus', 'Gus Guest', 'gus', NULL, 'gus-guest', false, false, false, true, '{T0HCGILA1GE}', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_lists VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'person', '{}', NULL, 1, '2027-01-01 05:29:18.791+00', '2027-01-01 05:29:18.791+00');
INSERT INTO public.directory_lists VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'channel', '{}', NULL, 1, '2027-01-01 05:29:18.77+00', '2027-01-01 05:29:18.77+00');
INSERT INTO public.grants VALUES ('con_mycjz81nc8deabc5f8d809c89f20', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'GnY0ozdxNsVo54yEERtp93cszthpiBVGW0IhB0WsOP8', 'http://127.0.0.1:32991/w/acme/mcp', 0, '[]');
INSERT INTO public.install_states VALUES ('g0okEqDRoCfOhej0FnftQuF0T4YAzUDA1_4aMrhMz_w', 'ws_mycjzg7445dac73acbabfbfee3a7', '2027-01-01 06:09:31.037+00');
INSERT INTO public.jobs VALUES ('members.hourly//', 'members.hourly', NULL, '', '2027-01-01 06:29:18.049+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep setups//', 'sweep setups', NULL, '', '2027-01-01 06:29:17.988+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep ledger//', 'sweep ledger', NULL, '', '2027-01-01 06:29:18.255+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjz6nga6eb804bbb45cbc127ac/bot', 'token.refresh', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'bot', '2027-01-01 15:29:18.258+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_mycjz6nga6eb804bbb45cbc127ac/channel', 'directory.fill', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'channel', '2027-01-01 06:29:19.14+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_mycjz6nga6eb804bbb45cbc127ac/person', 'directory.fill', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'person', '2027-01-01 06:29:19.139+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjz7yuf52e87de616a0629510e', 'token.refresh', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjz7yuf52e87de616a0629510e', '2027-01-01 15:29:19.568+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjz6nga6eb804bbb45cbc127ac/tkt_mycjz8i8e7888c05832c5c23409f', 'ticket', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'tkt_mycjz8i8e7888c05832c5c23409f', '2027-01-02 05:29:20.625+00', NULL, 2, 0);
INSERT INTO public.jobs VALUES ('grants.sweep//', 'grants.sweep', NULL, '', '2027-01-01 05:49:20.786+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('roll up ledger//', 'roll up ledger', NULL, '', '2027-01-01 05:40:00+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjz6nga6eb804bbb45cbc127ac/tkt_mycjz90vee7d9f9cced1eaf5cf51', 'ticket', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'tkt_mycjz90vee7d9f9cced1eaf5cf51', '2027-01-02 05:39:21.007+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjz6nga6eb804bbb45cbc127ac/tkt_mycjzb9x3964d6df7392a5f4d943', 'ticket', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'tkt_mycjzb9x3964d6df7392a5f4d943', '2027-01-01 05:40:23.925+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('listen/ws_mycjz6nga6eb804bbb45cbc127ac/', 'listen', 'ws_mycjz6nga6eb804bbb45cbc127ac', '', '2027-01-01 05:44:23.949+00', NULL, 1, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjz6nga6eb804bbb45cbc127ac/tkt_mycjzdkr7d716b2d42230d34a470', 'ticket', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'tkt_mycjzdkr7d716b2d42230d34a470', '2027-01-02 05:39:26.907+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_mycjz6nga6eb804bbb45cbc127ac/tkt_mycjzfs594766b78c2c794940492', 'ticket', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'tkt_mycjzfs594766b78c2c794940492', '2027-01-01 05:49:29.765+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjzfwd0bd5100690c5f46ddf4d', 'token.refresh', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzfwd0bd5100690c5f46ddf4d', '2027-01-01 15:39:29.849+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjzg3u2eaf3d321c5307e22524', 'token.refresh', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzg3u2eaf3d321c5307e22524', '2027-01-01 15:39:30.16+00', NULL, 0, 0);
INSERT INTO public.ledger VALUES ('led_mycjz6ok1e4bcf25b4d84db7c72b', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:17.972+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "acme"}');
INSERT INTO public.ledger VALUES ('led_mycjz73h18f56ae396f9b9e153a9', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:18.509+00', 'change', NULL, NULL, 'operator', NULL, 'bot.connect', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"by": "token", "bot": "U0YCJ4EC34I"}');
INSERT INTO public.ledger VALUES ('led_mycjz7z457309b2776ec26968be2', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:19.648+00', 'change', 'mem_mycjz7yuf52e87de616a0629510e', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_mycjz827771c100e640d8528436f', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:19.759+00', 'change', 'mem_mycjz7yuf52e87de616a0629510e', NULL, 'console', NULL, 'connection.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "Test client", "level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "connection": "con_mycjz81nc8deabc5f8d809c89f20", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}');
INSERT INTO public.ledger VALUES ('led_mycjz8998a789407f59291b943fa', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:20.013+00', 'change', NULL, NULL, 'operator', NULL, 'key.create', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "ci", "level": "send", "approval": "never", "channels": [], "patterns": ["*"], "connection": "con_mycjz88od9309dcf88eedae03830"}');
INSERT INTO public.ledger VALUES ('led_mycjz8bm64e39b998dc3d971a9ee', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:20.098+00', 'change', NULL, NULL, 'operator', NULL, 'rule.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"id": "rul_mycjz8b8e264a2e1a0294e851dee", "who": "everyone", "where": "channel", "access": "both", "verdict": "deny", "identity": null, "whoValue": null, "whereValue": "C03LH61JJVF"}');
INSERT INTO public.ledger VALUES ('rcp_mycjz8dl026a5128b082f202d148', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:20.169+00', 'write', NULL, 'con_mycjz88od9309dcf88eedae03830', 'ci', 'bot', 'slack_post_message', '{C0ILOZGPOVR}', '{public}', 'allow', '{}', NULL, 'ok', 70, 2, 'rcp_mycjz8dl026a5128b082f202d148', NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjz8i686bb228131c076f3f534', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:20.334+00', 'write', 'mem_mycjz7yuf52e87de616a0629510e', 'con_mycjz81nc8deabc5f8d809c89f20', 'Test client', 'me', 'slack_post_message', '{C0ILOZGPOVR}', '{public}', 'hold', '{as_me}', 'U0T3L2R4MDL', 'ok', 32, 1, 'rcp_mycjz8i686bb228131c076f3f534', '{"alwaysAllow": true}');
INSERT INTO public.ledger VALUES ('led_mycjz8swb3309fe61b55477b11e1', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:29:20.72+00', 'read', 'mem_mycjz7yuf52e87de616a0629510e', 'con_mycjz81nc8deabc5f8d809c89f20', 'Test client', 'me', 'slack_read_messages', '{C0R3QAD8PPT}', '{private}', 'allow', '{}', NULL, 'ok', 41, 2, NULL, NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjz90i40f0633c35e366198a6a', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:20.994+00', 'write', 'mem_mycjz7yuf52e87de616a0629510e', 'con_mycjz81nc8deabc5f8d809c89f20', 'Test client', 'me', 'slack_post_message', '{C0ILOZGPOVR}', '{public}', 'hold', '{leak}', NULL, 'held', NULL, 1, 'rcp_mycjz90i40f0633c35e366198a6a', NULL);
INSERT INTO public.ledger VALUES ('rcp_mycjzb9secb0308efd5a1c205d45', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:23.92+00', 'write', 'mem_mycjz7yuf52e87de616a0629510e', 'con_mycjz81nc8deabc5f8d809c89f20', 'Test client', 'bot', 'ask_on_slack', '{D0ZLRL9RQJV}', '{dm}', 'allow', '{}', NULL, 'ok', 104, 4, 'rcp_mycjzb9secb0308efd5a1c205d45', NULL);
INSERT INTO public.ledger VALUES ('led_mycjzfrid02e19b61b67a1bb1ef2', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:29.742+00', 'read', NULL, 'con_mycjz88od9309dcf88eedae03830', 'ci', 'bot', 'slack_wait', '{C0ILOZGPOVR}', '{public}', 'allow', '{}', NULL, 'ok', 2902, 3, NULL, NULL);
INSERT INTO public.ledger VALUES ('led_mycjzfu735447ee8addaa0861e0e', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:29.839+00', 'read', NULL, 'con_mycjz88od9309dcf88eedae03830', 'ci', 'bot', 'slack_upload_file', '{}', '{}', 'allow', '{}', NULL, 'ok', 75, 0, NULL, NULL);
INSERT INTO public.ledger VALUES ('led_mycjzfwg9b198b6d6c92052aa4e5', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:29.92+00', 'change', 'mem_mycjzfwd0bd5100690c5f46ddf4d', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}');
INSERT INTO public.ledger VALUES ('led_mycjzg3w5980577e2308c0a41e38', 'ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:39:30.188+00', 'change', 'mem_mycjzg3u2eaf3d321c5307e22524', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_mycjzg7ie25a61ff8d316bf278f6', 'ws_mycjzg7445dac73acbabfbfee3a7', '2027-01-01 05:39:30.318+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "globex"}');
INSERT INTO public.ledger VALUES ('led_mycjzgd9d9f81adda59a7565e9c6', 'ws_mycjzg7445dac73acbabfbfee3a7', '2027-01-01 05:39:30.525+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.reopen', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"expiresAt": 1799991570420}');
INSERT INTO public.ledger_marks VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', '2027-01-01 05:37:20.785+00', '2027-01-01 05:39:20.785+00');
INSERT INTO public.ledger_readers VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'C0R3QAD8PPT', 'con_mycjz81nc8deabc5f8d809c89f20', '2027-01-01 05:29:20.72+00');
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'public/C0ILOZGPOVR', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'private/C0R3QAD8PPT', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_mycjz88od9309dcf88eedae03830', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_mycjz81nc8deabc5f8d809c89f20', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'hour', 'all', '2027-01-01 05:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'all', '2026-12-31 06:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_mycjz81nc8deabc5f8d809c89f20', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_mycjz88od9309dcf88eedae03830', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'private/C0R3QAD8PPT', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'public/C0ILOZGPOVR', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'all', '2026-12-26 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_mycjz81nc8deabc5f8d809c89f20', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_mycjz88od9309dcf88eedae03830', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'private/C0R3QAD8PPT', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'public/C0ILOZGPOVR', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'all', '2026-12-03 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_mycjz81nc8deabc5f8d809c89f20', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_mycjz88od9309dcf88eedae03830', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'private/C0R3QAD8PPT', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'public/C0ILOZGPOVR', 2, 0, 1, 3);
INSERT INTO public.members VALUES ('mem_mycjz7yuf52e87de616a0629510e', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'U0T3L2R4MDL', 'Ben Brook', 'UTC', 'member', false, false, '{T0HCGILA1GE}', 'active', '2027-01-01 05:29:19.633+00', NULL);
INSERT INTO public.members VALUES ('mem_mycjzfwd0bd5100690c5f46ddf4d', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'U06UKFAV3YK', 'Ana Admin', 'UTC', 'member', true, false, '{T0HCGILA1GE}', 'active', '2027-01-01 05:39:29.882+00', NULL);
INSERT INTO public.members VALUES ('mem_mycjzg3u2eaf3d321c5307e22524', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'U0FCLQ7E4SM', 'Cy Cole', 'UTC', 'member', false, false, '{T0HCGILA1GE}', 'active', '2027-01-01 05:39:30.186+00', NULL);
INSERT INTO public.private_reads VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'C0R3QAD8PPT', '2027-01-01 05:29:20.72+00');
INSERT INTO public.receipts VALUES ('rcp_mycjz8dl026a5128b082f202d148', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz88od9309dcf88eedae03830', NULL, 'slack_post_message', 'bot', 'sent', 'bDv_xYaMVaiFnqSwkMIue_vtpQJdjtAgdPErVk1foO0', '2027-01-01 05:34:20.206+00', 'C0ILOZGPOVR', 'C0ILOZGPOVR/1798781360.197109', NULL, '{"ts": "1798781360.197109", "channel": "C0ILOZGPOVR"}', 'Sent to #eng with ts 1798781360.197109 (https://acme.slack.com/archives/C0ILOZGPOVR/p1798781360197109).', NULL, '2027-01-01 05:29:20.169+00');
INSERT INTO public.receipts VALUES ('rcp_mycjz8i686bb228131c076f3f534', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'slack_post_message', 'me', 'sent', 'Jh7EHGZDRXd3gxlySb4IlN4IUIsYGD2YhC3zw8-v6o0', '2027-01-01 05:34:20.592+00', 'C0ILOZGPOVR', 'C0ILOZGPOVR/1798781360.590488', NULL, '{"ts": "1798781360.590488", "channel": "C0ILOZGPOVR"}', 'Sent to #eng with ts 1798781360.590488 (https://acme.slack.com/archives/C0ILOZGPOVR/p1798781360590488).', NULL, '2027-01-01 05:29:20.56+00');
INSERT INTO public.receipts VALUES ('rcp_mycjz90i40f0633c35e366198a6a', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'slack_post_message', 'me', 'held', 'C5y38IykONFfYaUNxbdNf3JjAg4P_wNxhvJwqX00bWc', '2027-01-03 05:39:21.007+00', NULL, NULL, NULL, NULL, NULL, 'tkt_mycjz90vee7d9f9cced1eaf5cf51', '2027-01-01 05:39:20.994+00');
INSERT INTO public.receipts VALUES ('rcp_mycjzb9secb0308efd5a1c205d45', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'ask_on_slack', 'bot', 'sent', 'us6XtGENfC34UKIJQaa2elvUvLjBB6WJwcvuMsfgALk', '2027-01-02 05:44:23.925+00', 'D0ZLRL9RQJV', NULL, '1798781963.975867', '{"ticket": "tkt_mycjzb9x3964d6df7392a5f4d943"}', 'Asked; ticket tkt_mycjzb9x3964d6df7392a5f4d943.', 'tkt_mycjzb9x3964d6df7392a5f4d943', '2027-01-01 05:39:23.92+00');
INSERT INTO public.rules VALUES ('rul_mycjz8b8e264a2e1a0294e851dee', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'deny', 'both', 'channel', 'C03LH61JJVF', 'everyone', NULL, NULL, '2027-01-01 05:29:20.084+00');
INSERT INTO public.secrets VALUES ('fingerprint', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNlY3JldHMudmFsdWVfc2VhbGVkL2ZpbmdlcnByaW50In0..U91YNnFhAXqmbG__.p7tfBQ3kc7dy0NbgzGHinsdjL3ivp2GSfOZKocGTTF5XrOg4yriBYCwfQQ.TYaWr64KNiRPQ8VjChhGlg');
INSERT INTO public.sessions VALUES ('-X2QUTuTKwtFAl9aiJFu8E1PAcuo0BBtkD-lKueDlHk', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjz7yuf52e87de616a0629510e', '2027-01-08 05:29:19.683+00');
INSERT INTO public.sessions VALUES ('L2tAwNGxtXupa3JG49NfHcycOkYRG0iJj5fG04bWea8', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzfwd0bd5100690c5f46ddf4d', '2027-01-08 05:39:30.002+00');
INSERT INTO public.sessions VALUES ('3S5FUlm01YZgjpgYUB71Yf-MfWn4R6FNA0GY_QLVtLU', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzg3u2eaf3d321c5307e22524', '2027-01-08 05:39:30.237+00');
INSERT INTO public.setup_links VALUES ('pXaqsPmGSQcSnJ3LNbmkHqiRGvYo3ZgKKU7V7CHhkKI', 'invite', 'ws_mycjzg7445dac73acbabfbfee3a7', NULL, '2027-01-15 05:39:30.42+00');
INSERT INTO public.sign_ins VALUES ('RUuotQ0mWwu4C1M9fBitARB322EgWHkeZOeAVnTGB2c', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'qAuwtY2C9BKt9nyOe6LH7QL7lpkOy9z7kt8e8gUodmA', '{"consent": {"level": "send", "state": "the client''s state", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:32991/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "HPykTp-8-kkBAvqZTQSW0u9hHtnodijSz69zE8N4umM"}}', '2027-01-01 05:49:30.302+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac/bot', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'bot', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p6Nm5nYTZlYjgwNGJiYjQ1Y2JjMTI3YWMvYm90In0..DLIlgA_SM578ZK9y.9ebLhw7-ckdsBnqMKGPtw0lhlTWIu6jlQ3vKymj-uxK_BJ0Sc5Qf5iJ72WM.7ytA_KVaelokqgQG5hpwVQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqejZuZ2E2ZWI4MDRiYmI0NWNiYzEyN2FjL2JvdCJ9..PIiJSQEa6y3mnKtG.3WoVuSk3Jk5Fogjpfju6vlW6e0DwTwkpJpJBXiN2TkDbkjnxDaTnhdlCoht8rh63LBz4U8z7EA.L-_3zJkHSk9FeqdGghiqww', '2027-01-01 17:29:18.258+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,chat:write,files:write,im:write,mpim:write,reactions:write,chat:write.public}', NULL, '63d0354b-90b6-49d0-9b81-389b214861cb', NULL, '2027-01-01 05:29:18.436+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjz7yuf52e87de616a0629510e', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjz7yuf52e87de616a0629510e', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p6Nm5nYTZlYjgwNGJiYjQ1Y2JjMTI3YWMvbWVtX215Y2p6N3l1ZjUyZTg3ZGU2MTZhMDYyOTUxMGUifQ..-ykE0sAooHNy7lS0.PDtPxXvT2Hxr_eGMyLOEvfMrRdvzth0azXEkbTe9KCV9RHnm0wrp6cJsHME.hPd9J6E0O4ePtCQD8i8FDQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqejZuZ2E2ZWI4MDRiYmI0NWNiYzEyN2FjL21lbV9teWNqejd5dWY1MmU4N2RlNjE2YTA2Mjk1MTBlIn0..tXv82QEAVl3murlw.C0ImD0zvOgNoVTkOkt6A3lQIZM5HjAKhTmLQZ9j-cC2g5ojhbYj1jYX9nZg-_Z8VA90FdSyJsw.8sXZEAn8JxEwDs-Qp1rB8A', '2027-01-01 17:29:19.568+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', '4f581299-e8b5-4732-adf4-e384e277f860', NULL, '2027-01-01 05:29:19.661+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjzfwd0bd5100690c5f46ddf4d', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzfwd0bd5100690c5f46ddf4d', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p6Nm5nYTZlYjgwNGJiYjQ1Y2JjMTI3YWMvbWVtX215Y2p6ZndkMGJkNTEwMDY5MGM1ZjQ2ZGRmNGQifQ..JFPcj3smGyfDwHZS.M2_U9g7ksnKhcizIw1BWC1NObh5Gdrz6Xg7h3CJl7p1GWpy-V1Jm-CBkwus.JL8XDc6D3ZLfQqouN0SP3g', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqejZuZ2E2ZWI4MDRiYmI0NWNiYzEyN2FjL21lbV9teWNqemZ3ZDBiZDUxMDA2OTBjNWY0NmRkZjRkIn0..zgPozhxY901pNS0o.MnPlUBybQ67Xidx2RWzDPELcbCs_41E8FMDKRjt2hIeOS7Hn_BEoxlO5TiJGiRc3_SKzgi1BbA.B3c9Yi2ftievIlFFpUrRyg', '2027-01-01 17:39:29.849+00', '{users:read}', NULL, 'c1552d12-7551-4653-9f88-d9efa00fd3f4', NULL, '2027-01-01 05:39:29.973+00');
INSERT INTO public.slack_tokens VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac/mem_mycjzg3u2eaf3d321c5307e22524', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'mem_mycjzg3u2eaf3d321c5307e22524', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2p6Nm5nYTZlYjgwNGJiYjQ1Y2JjMTI3YWMvbWVtX215Y2p6ZzN1MmVhZjNkMzIxYzUzMDdlMjI1MjQifQ..nTPWBLYZZf-QBoF5.bihYCtpbmrFqOwKazvCnfgmuTfiz2GSyfevAxk1-dFjuDhIH5FYON7H2XCM.Hl6eeeOw3qdA3wcGhiVlFA', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNqejZuZ2E2ZWI4MDRiYmI0NWNiYzEyN2FjL21lbV9teWNqemczdTJlYWYzZDMyMWM1MzA3ZTIyNTI0In0..LnuBDNRk77allDdm.xLscrU7W_i0DN-0IiIX5MOqchjGyRI7o5XvXJvRDRBXWg73W2j_dsOsjp38VsJGPP6vbKXVVLw.h_HIYHeTDzqNqLwHJAunzA', '2027-01-01 17:39:30.16+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', '906904f0-2008-480a-9c22-df6355cae76d', NULL, '2027-01-01 05:39:30.202+00');
INSERT INTO public.tickets VALUES ('tkt_mycjz8i8e7888c05832c5c23409f', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'write', 'done', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p6OGk4ZTc4ODhjMDU4MzJjNWMyMzQwOWYifQ..EA5pPRPnpxC45Cft.qcRfmbCQ0V8ToafcSaT6aaJkrJYoKEKUH_jKIABuZkkEoTJJzmtTqxAZpaPqbPAs2_LpgotkXykEMFU6LSyUxYEQV7KDLmr8CaNLqCXFfNjwOwxBFJFDsgjeb3ndCqeZddE-FQvyXqDqjw8jh7rM59sQtS3Lq23Qfjr1HVs_6ClLEm1TBwvtF3H19ZNZaBdMP816d43TgxTq3r-9mOI0X4qBb1Tqoo4q4SCy03GZ5uiVJC8ew4z9LFnThxkeV1a6pks_q_e0M7geqilU0-946-g81qhsi_Kh3COwXrZbVLxCO_8oxnNoVINNdAGS1vovOyy77DCvBz7SWlxPtbnKov834VnWicey4mGI_QguzAHAURlSfu6WSrGsVbbDv2QzDqxp8VM8cxRZ2VzlMGkH_8idsvZXi6KZMnvS2LXWliocphfmHfOccfvlz2sdyylTZ2g43RBG3CCxX_hqkpLNsw6ujpZe1wzOdjZFPRUDgtZMfBf3hThgc49in3gXg03XQjqbsgyaNm7ATtm-oS1eZAmfUfneBgq8miyCwvIzRuvJgAfK5FOGINAqqDUlewmoKV_Zc2sSVNf5C9AA2Dh6T3lg_minCQG4c5NO-IkK64ptPLtTmorfmm_ON16-x2fOutsPRWnBuMSkYPuE1BjRLKE4umuYEEtxg4K6QMbxFKksOkapBXcWo6IBLSJ23MGVw4IbTTpO_VtwDoi9hA.x1eqnp_TtEGXgl51AjUg0g', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMucmVzdWx0X3NlYWxlZC90a3RfbXljano4aThlNzg4OGMwNTgzMmM1YzIzNDA5ZiJ9..uMBBrMq12k91wNFP.Zju0X_-qHK_fO-fUtVTnuKzFN2CpMrE5eVya9Roum-WDWKZuFVAtnSO7xmBpl3kSg5okbnmcfJaUQeOhuGTnU9yVfy6K1UO7vkeX3y4k3D0MqGO3hQ65EBXTI2N8wnHpvCdOXxdl2298Yi-7QO9e5qk3vA7ubSztoSz3-vxM5g5fPbxFXU39kaS8ejnlEoIYjkdJWtO-KpQT_44Hu7ax1pq5lpckTKToHRCNrWaYDcvmkjzgKHWniN79YOAKp-Vlk9qPy0WtzM0qmX4hHHO2.BWyt-_1VInv4k8QxzrjrSQ', '{U0T3L2R4MDL}', 'U0T3L2R4MDL', 'rcp_mycjz8i686bb228131c076f3f534', 'D0ZLRL9RQJV', '1798781360.411109', '1798781360.411109', false, NULL, NULL, NULL, '2027-01-01 05:29:20.346+00', '2027-01-02 05:29:20.336+00', '2027-01-01 05:29:20.625+00');
INSERT INTO public.tickets VALUES ('tkt_mycjz90vee7d9f9cced1eaf5cf51', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p6OTB2ZWU3ZDlmOWNjZWQxZWFmNWNmNTEifQ..TPRSVUNKp_Zvk7PI.YMuhKypm0IltNm7rUplPmx8RFWrU-aB6yH86DZg_Z8Apti88FU_OBpYXjZCQ8N14uBK37LvIiR4HUqFVzEKcZNP1WqNEBBfD4Ig8IpGWDTbGM4rFBogPcjtN51rBbMjShVB0fscnsdaJ9QOcY0BQwSuGmEzVKjPYxqygq5PgqpJ64m50-4wcc36cvqkBNMQUCZ--FAygFZnxvY2iTksmLzfygCV5qbTFDuELGPEl72orxQvhD5VtC0AQXVmh7o71ZFGo3eVWinI7SN9VDmtOU4lQ6wXGyONwHhhdj9eOipbJC9RFy7fLM_pnDM6-lJwz4f8tgsWkq77VL8WqdVT32i40kj9iseUEZ4VskjTALU2IMk0A8B4-GPD-Crubg-TML8XBo54K8JRERRBFnf6e5gNKF6CkyQphkpZ6KXet9vhsI3kC3WBghEg-v-QuGoKqhzspv3QdOxsJ-WZscxmWuO0dhZpCdmAyfgzSEc-1zisLCMA_JQ9_86f05BkrerYzylYbBWacvsRsV2XRPLvOKjs36S_EJO5LfzDkcnDECSXl8RgmAlXMhfIvvx9nVGW5gf2P-DuAoMsF4GqMZlOkocG_bg6B-e46NWZFhtcsjSIn6615HJrcsNXcyCAvxjj2pZO0ZtjALC5e850APwshVi4YAiqDHcQIp_U37r_XfYmK75iAgdpm7Fr7Yj7n8nUpJA3N6DfCt6wzf6948yS4Zw_tTd95q1WU4oLhKKeXDOrp_BfBKMklSUKpTILLvrOgwffPqVZaM7i3D36X2v0hkp2TPdV7udGqZ1gqetxztyRI5irn.tnuYYf2KXsD7pe0ykpEURw', NULL, '{U0T3L2R4MDL}', NULL, 'rcp_mycjz90i40f0633c35e366198a6a', 'D0ZLRL9RQJV', '1798781961.050488', '1798781961.050488', false, NULL, NULL, NULL, '2027-01-01 05:39:21.017+00', '2027-01-02 05:39:21.007+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_mycjzb9x3964d6df7392a5f4d943', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz81nc8deabc5f8d809c89f20', 'mem_mycjz7yuf52e87de616a0629510e', 'question', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p6Yjl4Mzk2NGQ2ZGY3MzkyYTVmNGQ5NDMifQ..t2Ufxtdhh91UH4cz.KkXT8dd1UtI4xy_rL9K1BWwRZAfQrR50FZmsPJB_bYEu72N4xyoH3sHnPMr_MOqdhhh5FKC1Ycps0hxkaospueoOokP5JHY9oqaCm0Dfln3Z8YntaU7dG28Zd0URGZgx5hjb0euz9fMNfI0AgfN5BW4K_AVPJSZr0MsY2GZzdRs.JaoWO2DIY3iXVAYb3Xdm_A', NULL, '{U0T3L2R4MDL}', NULL, 'rcp_mycjzb9secb0308efd5a1c205d45', 'D0ZLRL9RQJV', '1798781963.975867', '1798781963.975867', true, NULL, '2027-01-01 05:39:23.925+00', '2027-01-01 17:39:23.925+00', '2027-01-01 05:39:23.934+00', '2027-01-02 05:39:23.925+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_mycjzdkr7d716b2d42230d34a470', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz88od9309dcf88eedae03830', NULL, 'watch', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p6ZGtyN2Q3MTZiMmQ0MjIzMGQzNGE0NzAifQ..QuspArDRxcsOtA_D.J-o.e0qNeCizbkYbkdagM9M9NQ', NULL, '{}', NULL, NULL, 'C0ILOZGPOVR', '1798781360.197109', '1798781360.197109', false, NULL, '2027-01-01 05:39:26.907+00', NULL, '2027-01-01 05:39:26.908+00', '2027-01-02 05:39:26.907+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_mycjzfs594766b78c2c794940492', 'ws_mycjz6nga6eb804bbb45cbc127ac', 'con_mycjz88od9309dcf88eedae03830', NULL, 'upload', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2p6ZnM1OTQ3NjZiNzhjMmM3OTQ5NDA0OTIifQ..bJXZNu5dUhHGiU6_.SSz9MPJGMu3gYOPwvJxmGXmdc5YgJFp2AUMVlJVJWDnF23xRviSSlAhg5oT4XewztCvZMPi_r8GTlt3YWMlVsiGAbLn9-opmUHcNGgMYU_bcaEnmHRrVkFQVmhm3nLMFfe28-UHD8y8KeBOhBrm-lr217LT2pIx3OILTnRk_lcEOK8Oc2OjP8vwaS8MhoPw8FyUsj5z_6PKgzX7S6OVcL8Q.yJmrIxU9Au_A7hxf-paFDQ', NULL, '{}', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, '2027-01-01 05:39:29.794+00', '2027-01-01 05:49:29.765+00', NULL);
INSERT INTO public.workspaces VALUES ('ws_mycjz6nga6eb804bbb45cbc127ac', 'acme', 'acme', 'T0HCGILA1GE', NULL, false, 'https://acme.slack.com/', 'A0PUHTHT2AG', '8162848281246.7380498807368', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljano2bmdhNmViODA0YmJiNDVjYmMxMjdhYyJ9..Nb4qVun1h9gS6_Gh.dha7jChtrKlWbXMM0y9E0VChTcJqlvZUj5dGBFMdS5o._9JSlZT1XOSNq-U8laLqYw', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuc2lnbmluZ19zZWNyZXRfc2VhbGVkL3dzX215Y2p6Nm5nYTZlYjgwNGJiYjQ1Y2JjMTI3YWMifQ..gut22RF1UYCa23ho.lCMcAd1zafxdYmzc5amMwaB6AQ7ghweKYtQ6PChwSLs.qBZeae3NOcSuz3F8dhIkzw', NULL, false, false, true, 'http', NULL, '2027-01-01 05:29:20.216+00', 'U0YCJ4EC34I', '2027-01-01 05:29:18.606+00', false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:29:17.962+00');
INSERT INTO public.workspaces VALUES ('ws_mycjzg7445dac73acbabfbfee3a7', 'globex', 'globex', NULL, NULL, false, NULL, NULL, '3133261995246.2975005151064', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljanpnNzQ0NWRhYzczYWNiYWJmYmZlZTNhNyJ9..cRwcy43p3b2s2rxD.oV_lp3zgV9ujRhLjjFp_HmQb3tzsflfE0hLSD0qDPlE.XNWB_RgP_z7QL-I0NivQEQ', NULL, 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuYXBwX3Rva2VuX3NlYWxlZC93c19teWNqemc3NDQ1ZGFjNzNhY2JhYmZiZmVlM2E3In0..3mLLLsSEQrrptSrf.cz-ogkURg9yGKAadymV3ByiVgZMT_mADggKNzjDnufNNxULZVc-d55Ital2e-pXpE0ACdQ8PrhdpZw7t66CKist5jL2oTL_vlziHrUtobzeErzFZRCBp9Rrz2Ief6VK2YQ.GAnXlTVCx2zKdI_I1Urv6A', false, false, false, 'socket', NULL, NULL, NULL, NULL, false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:39:30.311+00');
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
