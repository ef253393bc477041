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
INSERT INTO public.allowances VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'as_me', '', '2027-01-01 13:37:11.187+00');
INSERT INTO public.belay_migrations VALUES (0, '91e5e06cad404a8ed797bbee97e9f31e5f16733b69c3344ae8362d9b45029b14');
INSERT INTO public.clients VALUES ('client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'Test client', '["http://127.0.0.1:4321/callback"]', '2027-01-01 05:37:10.272+00', NULL, '2027-01-01 05:37:10.485+00');
INSERT INTO public.codes VALUES ('2wdur_cUERacKh97kuG0lqs-n2tUSRwraCdBIXs91oM', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9iuo881b213e806d621c34d9', '{"level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:42815/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "n4ktPDPZopPQKgd0-YaHEo8xXGJoG9H1jMDXpfh2P5w"}', NULL, '2027-01-01 05:52:20.317+00');
INSERT INTO public.connections VALUES ('con_myck9b9422972f55d2ebb06c9a00', 'ws_myck9aj88c136c903a2292f8c1ad', 'grant', 'mem_myck9b7r5275da5ebd6616873ad2', 'Test client', 'client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'http://127.0.0.1:4321/callback', '{me,bot}', 'send', 'risky', NULL, NULL, NULL, NULL, NULL, '2027-04-01 05:37:10.457+00', NULL, '2027-01-01 05:37:10.457+00');
INSERT INTO public.connections VALUES ('con_myck9beuaa8219b78a7f9f4cdc89', 'ws_myck9aj88c136c903a2292f8c1ad', 'key', NULL, 'ci', NULL, NULL, '{bot}', 'send', 'never', 'Ic0-yVYG_KLxPA7Umn7-jhTGctMnUzGeGPvuU5Eg4o4', '{"named": [], "patterns": ["*"]}', NULL, NULL, NULL, NULL, NULL, '2027-01-01 05:37:10.662+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'C0JSMGVXOA0', 'channel', 'general', '', '', 'general', NULL, NULL, false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:09.996+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'C0YSUAB3TAC', 'channel', 'eng', '', '', 'eng', NULL, NULL, false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:09.996+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'C0L1UXRDBPD', 'channel', 'random', '', '', 'random', NULL, NULL, false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:09.996+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'C0TJW8NWCJF', 'channel', 'partners', '', '', 'partners', NULL, NULL, false, true, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:09.996+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'U0EJOF8Q7J3', 'person', 'Belay', 'belay', 'Belay', 'belay', NULL, NULL, false, false, true, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:10.127+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'U0N1PQ598D5', 'person', 'ana', 'ana', 'Ana Admin', 'ana', NULL, 'ana-admin', false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:10.127+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'U09AQDLIQS6', 'person', 'ben', 'ben', 'Ben Brook', 'ben', NULL, 'ben-brook', false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:10.127+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'U0VJR11S977', 'person', 'cy', 'cy', 'Cy Cole', 'cy', NULL, 'cy-cole', false, false, false, false, '{T0XJLTFO5UZ}', '2027-01-01 05:37:10.127+00');
INSERT INTO public.directory_entries VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'U0HSROI1RM8', 'person', 'gus', 'gus', 'Gus Guest', 'gus', NULL, 'gus-guest', false, false, false, true, '{T0XJLTFO5UZ}', '2027-01-01 05:37:10.127+00');
INSERT INTO public.directory_lists VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'channel', '{}', NULL, 1, '2027-01-01 05:37:09.996+00', '2027-01-01 05:37:09.996+00');
INSERT INTO public.directory_lists VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'person', '{}', NULL, 1, '2027-01-01 05:37:10.127+00', '2027-01-01 05:37:10.127+00');
INSERT INTO public.grants VALUES ('con_myck9b9422972f55d2ebb06c9a00', 'ws_myck9aj88c136c903a2292f8c1ad', 'Rz-3qUvYTMGreXeAphzIWskNu3jvWXecY-D1uI5C7WY', 'http://127.0.0.1:42815/w/acme/mcp', 0, '[]');
INSERT INTO public.install_states VALUES ('2NrnPhIDD1zDlz1oCXoJ0iAqdcYzUknRHTjs9Iy2g4A', 'ws_myck9ivnaafea582f2aeab25bfe9', '2027-01-01 06:17:20.563+00');
INSERT INTO public.jobs VALUES ('members.hourly//', 'members.hourly', NULL, '', '2027-01-01 06:37:09.638+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep ledger//', 'sweep ledger', NULL, '', '2027-01-01 06:37:09.747+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep setups//', 'sweep setups', NULL, '', '2027-01-01 06:37:09.557+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myck9aj88c136c903a2292f8c1ad/bot', 'token.refresh', 'ws_myck9aj88c136c903a2292f8c1ad', 'bot', '2027-01-01 15:37:09.831+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_myck9aj88c136c903a2292f8c1ad/channel', 'directory.fill', 'ws_myck9aj88c136c903a2292f8c1ad', 'channel', '2027-01-01 06:37:10.197+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_myck9aj88c136c903a2292f8c1ad/person', 'directory.fill', 'ws_myck9aj88c136c903a2292f8c1ad', 'person', '2027-01-01 06:37:10.198+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myck9aj88c136c903a2292f8c1ad/mem_myck9b7r5275da5ebd6616873ad2', 'token.refresh', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9b7r5275da5ebd6616873ad2', '2027-01-01 15:37:10.389+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myck9aj88c136c903a2292f8c1ad/tkt_myck9bqc3ea1bccf04dce21c2ef9', 'ticket', 'ws_myck9aj88c136c903a2292f8c1ad', 'tkt_myck9bqc3ea1bccf04dce21c2ef9', '2027-01-02 05:37:11.267+00', NULL, 2, 0);
INSERT INTO public.jobs VALUES ('grants.sweep//', 'grants.sweep', NULL, '', '2027-01-01 05:57:11.374+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('roll up ledger//', 'roll up ledger', NULL, '', '2027-01-01 05:48:00+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myck9aj88c136c903a2292f8c1ad/tkt_myck9c191c501e6c69c8ae9e28dd', 'ticket', 'ws_myck9aj88c136c903a2292f8c1ad', 'tkt_myck9c191c501e6c69c8ae9e28dd', '2027-01-02 05:47:11.469+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myck9aj88c136c903a2292f8c1ad/tkt_myck9eah357b2743357639b386a7', 'ticket', 'ws_myck9aj88c136c903a2292f8c1ad', 'tkt_myck9eah357b2743357639b386a7', '2027-01-01 05:48:14.393+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('listen/ws_myck9aj88c136c903a2292f8c1ad/', 'listen', 'ws_myck9aj88c136c903a2292f8c1ad', '', '2027-01-01 05:52:14.399+00', NULL, 1, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myck9aj88c136c903a2292f8c1ad/tkt_myck9gj132afed955b9ecb437826', 'ticket', 'ws_myck9aj88c136c903a2292f8c1ad', 'tkt_myck9gj132afed955b9ecb437826', '2027-01-02 05:47:17.293+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myck9aj88c136c903a2292f8c1ad/tkt_myck9irtc97192d534d7c26cecf6', 'ticket', 'ws_myck9aj88c136c903a2292f8c1ad', 'tkt_myck9irtc97192d534d7c26cecf6', '2027-01-01 05:57:20.201+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myck9aj88c136c903a2292f8c1ad/mem_myck9isx3cc73be1651a9f8c6fb4', 'token.refresh', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9isx3cc73be1651a9f8c6fb4', '2027-01-01 15:47:20.223+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myck9aj88c136c903a2292f8c1ad/mem_myck9iuo881b213e806d621c34d9', 'token.refresh', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9iuo881b213e806d621c34d9', '2027-01-01 15:47:20.295+00', NULL, 0, 0);
INSERT INTO public.ledger VALUES ('led_myck9al3023bd92406ad52321d20', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:09.591+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "acme"}');
INSERT INTO public.ledger VALUES ('led_myck9aud8a98d6140dfd6e315020', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:09.925+00', 'change', NULL, NULL, 'operator', NULL, 'bot.connect', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"by": "token", "bot": "U0EJOF8Q7J3"}');
INSERT INTO public.ledger VALUES ('led_myck9b7ud5a0972481f403099a8c', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:10.41+00', 'change', 'mem_myck9b7r5275da5ebd6616873ad2', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_myck9b9gcab0439aaec88c385dd7', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:10.468+00', 'change', 'mem_myck9b7r5275da5ebd6616873ad2', NULL, 'console', NULL, 'connection.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "Test client", "level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "connection": "con_myck9b9422972f55d2ebb06c9a00", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}');
INSERT INTO public.ledger VALUES ('led_myck9bf0d7919395cb4fd16f696c', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:10.668+00', 'change', NULL, NULL, 'operator', NULL, 'key.create', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "ci", "level": "send", "approval": "never", "channels": [], "patterns": ["*"], "connection": "con_myck9beuaa8219b78a7f9f4cdc89"}');
INSERT INTO public.ledger VALUES ('led_myck9bgn72f0dc211d0baef86fbc', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:10.727+00', 'change', NULL, NULL, 'operator', NULL, 'rule.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"id": "rul_myck9bghbceb0bd22bd42c7a04b5", "who": "everyone", "where": "channel", "access": "both", "verdict": "deny", "identity": null, "whoValue": null, "whereValue": "C0JSMGVXOA0"}');
INSERT INTO public.ledger VALUES ('rcp_myck9biq42884cdc9b3391ec8eeb', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:10.802+00', 'write', NULL, 'con_myck9beuaa8219b78a7f9f4cdc89', 'ci', 'bot', 'slack_post_message', '{C0YSUAB3TAC}', '{public}', 'allow', '{}', NULL, 'ok', 107, 2, 'rcp_myck9biq42884cdc9b3391ec8eeb', NULL);
INSERT INTO public.ledger VALUES ('rcp_myck9bqa96c5d0f64da3f1387c15', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:11.074+00', 'write', 'mem_myck9b7r5275da5ebd6616873ad2', 'con_myck9b9422972f55d2ebb06c9a00', 'Test client', 'me', 'slack_post_message', '{C0YSUAB3TAC}', '{public}', 'hold', '{as_me}', 'U09AQDLIQS6', 'ok', 37, 1, 'rcp_myck9bqa96c5d0f64da3f1387c15', '{"alwaysAllow": true}');
INSERT INTO public.ledger VALUES ('led_myck9bxp38067ff4c6a59f89d68b', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:37:11.341+00', 'read', 'mem_myck9b7r5275da5ebd6616873ad2', 'con_myck9b9422972f55d2ebb06c9a00', 'Test client', 'me', 'slack_read_messages', '{C07AVL7MU4E}', '{private}', 'allow', '{}', NULL, 'ok', 49, 2, NULL, NULL);
INSERT INTO public.ledger VALUES ('rcp_myck9c16e972b862ab2a83956e46', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:11.466+00', 'write', 'mem_myck9b7r5275da5ebd6616873ad2', 'con_myck9b9422972f55d2ebb06c9a00', 'Test client', 'me', 'slack_post_message', '{C0YSUAB3TAC}', '{public}', 'hold', '{leak}', NULL, 'held', NULL, 1, 'rcp_myck9c16e972b862ab2a83956e46', NULL);
INSERT INTO public.ledger VALUES ('rcp_myck9eaf7e0c9f1ba4d407795876', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:14.391+00', 'write', 'mem_myck9b7r5275da5ebd6616873ad2', 'con_myck9b9422972f55d2ebb06c9a00', 'Test client', 'bot', 'ask_on_slack', '{D0FSWW45UYG}', '{dm}', 'allow', '{}', NULL, 'ok', 69, 4, 'rcp_myck9eaf7e0c9f1ba4d407795876', NULL);
INSERT INTO public.ledger VALUES ('led_myck9irca33556d8b1c23a7a4ffd', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:20.184+00', 'read', NULL, 'con_myck9beuaa8219b78a7f9f4cdc89', 'ci', 'bot', 'slack_wait', '{C0YSUAB3TAC}', '{public}', 'allow', '{}', NULL, 'ok', 2901, 3, NULL, NULL);
INSERT INTO public.ledger VALUES ('led_myck9isbe3954e5c375b485c5e29', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:20.219+00', 'read', NULL, 'con_myck9beuaa8219b78a7f9f4cdc89', 'ci', 'bot', 'slack_upload_file', '{}', '{}', 'allow', '{}', NULL, 'ok', 26, 0, NULL, NULL);
INSERT INTO public.ledger VALUES ('led_myck9isyfce7131f4fe5db632a24', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:20.242+00', 'change', 'mem_myck9isx3cc73be1651a9f8c6fb4', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}');
INSERT INTO public.ledger VALUES ('led_myck9iuqe64abe7fa71e39ce85cb', 'ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:47:20.306+00', 'change', 'mem_myck9iuo881b213e806d621c34d9', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}');
INSERT INTO public.ledger VALUES ('led_myck9ivp82d61c688f5721591f90', 'ws_myck9ivnaafea582f2aeab25bfe9', '2027-01-01 05:47:20.341+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "globex"}');
INSERT INTO public.ledger VALUES ('led_myck9iwra5eced9c89e55c80f09e', 'ws_myck9ivnaafea582f2aeab25bfe9', '2027-01-01 05:47:20.379+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.reopen', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"expiresAt": 1799992040364}');
INSERT INTO public.ledger_marks VALUES ('ws_myck9aj88c136c903a2292f8c1ad', '2027-01-01 05:45:11.374+00', '2027-01-01 05:47:11.374+00');
INSERT INTO public.ledger_readers VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'C07AVL7MU4E', 'con_myck9b9422972f55d2ebb06c9a00', '2027-01-01 05:37:11.341+00');
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_myck9b9422972f55d2ebb06c9a00', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'public/C0YSUAB3TAC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'hour', 'conversation', '2027-01-01 05:00:00+00', 'private/C07AVL7MU4E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'hour', 'connection', '2027-01-01 05:00:00+00', 'con_myck9beuaa8219b78a7f9f4cdc89', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'hour', 'all', '2027-01-01 05:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'all', '2026-12-31 06:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_myck9b9422972f55d2ebb06c9a00', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-31 06:00:00+00', 'con_myck9beuaa8219b78a7f9f4cdc89', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'private/C07AVL7MU4E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-31 06:00:00+00', 'public/C0YSUAB3TAC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'all', '2026-12-26 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_myck9b9422972f55d2ebb06c9a00', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-26 00:00:00+00', 'con_myck9beuaa8219b78a7f9f4cdc89', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'private/C07AVL7MU4E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-26 00:00:00+00', 'public/C0YSUAB3TAC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'all', '2026-12-03 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_myck9b9422972f55d2ebb06c9a00', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'connection', '2026-12-03 00:00:00+00', 'con_myck9beuaa8219b78a7f9f4cdc89', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'private/C07AVL7MU4E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'onward', 'conversation', '2026-12-03 00:00:00+00', 'public/C0YSUAB3TAC', 2, 0, 1, 3);
INSERT INTO public.members VALUES ('mem_myck9b7r5275da5ebd6616873ad2', 'ws_myck9aj88c136c903a2292f8c1ad', 'U09AQDLIQS6', 'Ben Brook', 'UTC', 'member', false, false, '{T0XJLTFO5UZ}', 'active', '2027-01-01 05:37:10.405+00', NULL);
INSERT INTO public.members VALUES ('mem_myck9isx3cc73be1651a9f8c6fb4', 'ws_myck9aj88c136c903a2292f8c1ad', 'U0N1PQ598D5', 'Ana Admin', 'UTC', 'member', true, false, '{T0XJLTFO5UZ}', 'active', '2027-01-01 05:47:20.238+00', NULL);
INSERT INTO public.members VALUES ('mem_myck9iuo881b213e806d621c34d9', 'ws_myck9aj88c136c903a2292f8c1ad', 'U0VJR11S977', 'Cy Cole', 'UTC', 'member', false, false, '{T0XJLTFO5UZ}', 'active', '2027-01-01 05:47:20.303+00', NULL);
INSERT INTO public.private_reads VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'C07AVL7MU4E', '2027-01-01 05:37:11.341+00');
INSERT INTO public.receipts VALUES ('rcp_myck9biq42884cdc9b3391ec8eeb', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9beuaa8219b78a7f9f4cdc89', NULL, 'slack_post_message', 'bot', 'sent', 'ZF277G5t3QElB2skgEZe9xp_p35F8OSrS9fwiayJEK0', '2027-01-01 05:42:10.868+00', 'C0YSUAB3TAC', 'C0YSUAB3TAC/1798781830.846109', NULL, '{"ts": "1798781830.846109", "channel": "C0YSUAB3TAC"}', 'Sent to #eng with ts 1798781830.846109 (https://acme.slack.com/archives/C0YSUAB3TAC/p1798781830846109).', NULL, '2027-01-01 05:37:10.802+00');
INSERT INTO public.receipts VALUES ('rcp_myck9bqa96c5d0f64da3f1387c15', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'slack_post_message', 'me', 'sent', 'Rh-SK33vybtDnaF28fJtA1LjnzE-AOkVci4xkvbDvCw', '2027-01-01 05:42:11.252+00', 'C0YSUAB3TAC', 'C0YSUAB3TAC/1798781831.239488', NULL, '{"ts": "1798781831.239488", "channel": "C0YSUAB3TAC"}', 'Sent to #eng with ts 1798781831.239488 (https://acme.slack.com/archives/C0YSUAB3TAC/p1798781831239488).', NULL, '2027-01-01 05:37:11.215+00');
INSERT INTO public.receipts VALUES ('rcp_myck9c16e972b862ab2a83956e46', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'slack_post_message', 'me', 'held', '8vpYXSUdwN1iWvJKEs11II1ER43URKBUo0--oI3TFQ8', '2027-01-03 05:47:11.469+00', NULL, NULL, NULL, NULL, NULL, 'tkt_myck9c191c501e6c69c8ae9e28dd', '2027-01-01 05:47:11.466+00');
INSERT INTO public.receipts VALUES ('rcp_myck9eaf7e0c9f1ba4d407795876', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'ask_on_slack', 'bot', 'sent', '961cK_L8sB6dImknUQ-Y9TvoC_OlGZ-1bdeXpv5zWtY', '2027-01-02 05:52:14.393+00', 'D0FSWW45UYG', NULL, '1798782434.415867', '{"ticket": "tkt_myck9eah357b2743357639b386a7"}', 'Asked; ticket tkt_myck9eah357b2743357639b386a7.', 'tkt_myck9eah357b2743357639b386a7', '2027-01-01 05:47:14.391+00');
INSERT INTO public.rules VALUES ('rul_myck9bghbceb0bd22bd42c7a04b5', 'ws_myck9aj88c136c903a2292f8c1ad', 'deny', 'both', 'channel', 'C0JSMGVXOA0', 'everyone', NULL, NULL, '2027-01-01 05:37:10.721+00');
INSERT INTO public.secrets VALUES ('fingerprint', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNlY3JldHMudmFsdWVfc2VhbGVkL2ZpbmdlcnByaW50In0..QOr5yIXMW3zmKynK.22sOBax8ec_MaFcBQhie7uHvSjP53FP2Gr_GFsFdLauEYdXdOjUkmVOIdA.k49Nz85OtUrqcBAMoUT4ng');
INSERT INTO public.sessions VALUES ('qe3658_jQwd1pObi3O1Lfk0Nyvdfp7zs5WpOaLAnJzE', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9b7r5275da5ebd6616873ad2', '2027-01-08 05:37:10.438+00');
INSERT INTO public.sessions VALUES ('K3Ru9dipJlcTa4dTzF9u0jPJ-tL0-V9pCTg8eD1TfgI', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9isx3cc73be1651a9f8c6fb4', '2027-01-08 05:47:20.252+00');
INSERT INTO public.sessions VALUES ('Eu42hOBn0vKQd03pQXxjU6fRTvcjFFdR7qd8QVCob-4', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9iuo881b213e806d621c34d9', '2027-01-08 05:47:20.318+00');
INSERT INTO public.setup_links VALUES ('uN80D2JzxKIYAuieaL2AIyBKhnDjzZUXL_73uTlqdQ0', 'invite', 'ws_myck9ivnaafea582f2aeab25bfe9', NULL, '2027-01-15 05:47:20.364+00');
INSERT INTO public.sign_ins VALUES ('nTETm7wMlJBUkEJ8UdqEiuVnmt5uKx_ZGh34aUYrMGM', 'ws_myck9aj88c136c903a2292f8c1ad', 'l2oBlWcfq5opgJvWZ2aU-2p9X7NDGPl0QnX69oGrEBs', '{"consent": {"level": "send", "state": "the client''s state", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:42815/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "n4ktPDPZopPQKgd0-YaHEo8xXGJoG9H1jMDXpfh2P5w"}}', '2027-01-01 05:57:20.337+00');
INSERT INTO public.slack_tokens VALUES ('ws_myck9aj88c136c903a2292f8c1ad/bot', 'ws_myck9aj88c136c903a2292f8c1ad', 'bot', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2s5YWo4OGMxMzZjOTAzYTIyOTJmOGMxYWQvYm90In0..r6yJKCh4d2Wvf4SK.vJnMBzNkyycOGdku5b8SxNQwFh-lEJU9YxkL0s45brcDgimqz4JoRbu8C4w.nfXjU3-f2La5YQC09i3IxA', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNrOWFqODhjMTM2YzkwM2EyMjkyZjhjMWFkL2JvdCJ9..QCHtibwRe4ObRwUE.UdvvVFkWHDNL4_GygOla3Gr3wdezgTeExxViTdP4yZIKS1Lu2kmDQWhR4wXzgQ5d-UUIdc2o6Q.bsNV6mPN5FnCy68ENanvVQ', '2027-01-01 17:37:09.831+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,chat:write,files:write,im:write,mpim:write,reactions:write,chat:write.public}', NULL, '438e6eff-2edf-4ab9-a071-23a054c2a7e4', NULL, '2027-01-01 05:37:09.875+00');
INSERT INTO public.slack_tokens VALUES ('ws_myck9aj88c136c903a2292f8c1ad/mem_myck9b7r5275da5ebd6616873ad2', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9b7r5275da5ebd6616873ad2', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2s5YWo4OGMxMzZjOTAzYTIyOTJmOGMxYWQvbWVtX215Y2s5YjdyNTI3NWRhNWViZDY2MTY4NzNhZDIifQ..n2kD8GF38hHhuc2A.SuFzq3SRmR8XMpGu1CZaMPsgOLiWiwgWLlLjdtm6S3_NRMrJPdSNa04XpiM.mgAGJkif7jNT6At3BW61Pw', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNrOWFqODhjMTM2YzkwM2EyMjkyZjhjMWFkL21lbV9teWNrOWI3cjUyNzVkYTVlYmQ2NjE2ODczYWQyIn0..5UTT6ZmHw4mVr0D7.XImyeLgtFWw083CQC9Qs6xLiXwg6OV1im6SJ4clUcrUINWk1myVqXOEHC7OFFEQXsJjXPH6cww.1gEBpEm5AUjw5J9vX2s_8A', '2027-01-01 17:37:10.389+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', '8b816680-1f29-4d8c-89cc-3eff34f1f2c4', NULL, '2027-01-01 05:37:10.425+00');
INSERT INTO public.slack_tokens VALUES ('ws_myck9aj88c136c903a2292f8c1ad/mem_myck9isx3cc73be1651a9f8c6fb4', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9isx3cc73be1651a9f8c6fb4', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2s5YWo4OGMxMzZjOTAzYTIyOTJmOGMxYWQvbWVtX215Y2s5aXN4M2NjNzNiZTE2NTFhOWY4YzZmYjQifQ..5u2us2fRtEXwSddj.dY05p2AEIh-NnwkGGTvKLBW-_FcRxBA2cnFRxJYpxiG8zP9EUCorQ1ITjXo.bbT3idIMrvnYmjMp9GTM0Q', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNrOWFqODhjMTM2YzkwM2EyMjkyZjhjMWFkL21lbV9teWNrOWlzeDNjYzczYmUxNjUxYTlmOGM2ZmI0In0..mzlgh63miJelaYCW.nU2Dz4ZYKdRhvnB_Ic-yOx7vl9wk1I0ww3nQl0EnJKnpRxCbzfT5jAFtmekUcBlj5c_1S0zp2g.vbuSZm6d4in729ittksJjA', '2027-01-01 17:47:20.223+00', '{users:read}', NULL, '10a67e75-d3e0-4b10-beb7-d8e92798e871', NULL, '2027-01-01 05:47:20.247+00');
INSERT INTO public.slack_tokens VALUES ('ws_myck9aj88c136c903a2292f8c1ad/mem_myck9iuo881b213e806d621c34d9', 'ws_myck9aj88c136c903a2292f8c1ad', 'mem_myck9iuo881b213e806d621c34d9', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215Y2s5YWo4OGMxMzZjOTAzYTIyOTJmOGMxYWQvbWVtX215Y2s5aXVvODgxYjIxM2U4MDZkNjIxYzM0ZDkifQ..4I07rNDq1Nd7_v6b.lAins9VbcKY0BG7FOt7pKLIkpkanmn4IKVJE3BZe-URTN8EY0nV3ce1QxZ4.EeiF07S0rWqhe3Elwkz24A', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWNrOWFqODhjMTM2YzkwM2EyMjkyZjhjMWFkL21lbV9teWNrOWl1bzg4MWIyMTNlODA2ZDYyMWMzNGQ5In0..9tucvLLY-c7w91Oq.nmCaKmexXNSQ_kY346ruRmQFLLamEvv46jfQequWITQcYX8T_HOorxbNQZ6SFAFVhGHCydGUAw.g-F01IVPtiRsenCJGaIDbg', '2027-01-01 17:47:20.295+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,files:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,canvases:read,emoji:read,lists:read,chat:write,files:write,im:write,mpim:write,reactions:write}', 'send', 'dc6af02b-70cb-4df1-a51f-fb7e470c31fd', NULL, '2027-01-01 05:47:20.312+00');
INSERT INTO public.tickets VALUES ('tkt_myck9bqc3ea1bccf04dce21c2ef9', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'write', 'done', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2s5YnFjM2VhMWJjY2YwNGRjZTIxYzJlZjkifQ..amDHdUfPF4J2M6WE.Ie7D_quzC-_sE9w1Hq8a8FjeXo2OxlvuUkliMrw-hGbS0WaBILNVQbNbX9CqBUfSXAPORMAGXgQfnrurF1Q-7iOIFpDmlJET_c3JZ8s35HMDtJKwYazppi8aRZ2qTi70ZieCPOklEhdLeaI7pHzyLONHRAI1dNLt6mpaD7g5hwkknR9BU_k-ujgEmr3PgdeHeaDHPGdTH1h2x_1TYmBhXksQJ5zwJeo1AynkMSe9o0X9syS3SuujYQQBmnOS1vuhHfbvXy3Slr7Ed5JPDoCtuK-nm8WLpifg7lhWf9Y_8YkcNvt7XUEOhjga3VixMpMmaR2az6l708Ytl8DG7-6rE-P4NHusLIFHV4Fnkx_4xHhkGXmleNgTxXZYmH-VMY4Hy1r_eyTVY_NEuUKqNyAwVnazeR1LSfozLf4TUsKGlDp_gcGd2-KJr2fDeflIfL1lyn0kySopW980ROcLjU_ilwDcl5zGDggPSmz0-7N7DyF6rU0CHTTIsEHFXRnGQL6zdc-D-XBHw7WAYALC23DK4Ulnbb7f7Kff5LlDoCNNSDYpFmfkjtUUnpLRskSfc2scs1NxpwkSKlmTRrnfNSbDl6jqsxH-HONxSyQNo3HqG6esLX6Z5I0EHhXbY6Bezu5eJe5IYwjI4bt1EBxODpA_9A4tYBIpIkMmfwXw2qcHKexx33Iw1F_qwjdXJZ7aVzDDa1Rzu-g5YxUvjX4-zQ.ROiNe_El_tj5LBGrQAm--A', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMucmVzdWx0X3NlYWxlZC90a3RfbXljazlicWMzZWExYmNjZjA0ZGNlMjFjMmVmOSJ9..ivI93AHXEWQL5X9N.em_HVVQ8TDE_7BTyutrWhtSu6wrdaDM4MRQrEvcuzLsWxtSOPCwtwCNqAHtH5LF-I5T5VpvxNeFvYGT6q4XXJZE_zVQSRHsRuO0dRAvYhbbsZBiVKe9aSeW0WiyeAGwZIpMDVHyEIckiqafDOlhGqbiDWuyLI5SwU3Z0ECxL68j-OkwTxozVJJ2Ve2AFhILByiRahlqpxVPFGESFiBIYvyroiHjuNPXO7kCoI-Y6Vx_BTCTmFLxBSBjxoFfU4EyZMt3F-z3VRCSpjVcJcgI5.Gd_cb5_NYwE4MCeqTGQYVQ', '{U09AQDLIQS6}', 'U09AQDLIQS6', 'rcp_myck9bqa96c5d0f64da3f1387c15', 'D0FSWW45UYG', '1798781831.109109', '1798781831.109109', false, NULL, NULL, NULL, '2027-01-01 05:37:11.08+00', '2027-01-02 05:37:11.076+00', '2027-01-01 05:37:11.267+00');
INSERT INTO public.tickets VALUES ('tkt_myck9c191c501e6c69c8ae9e28dd', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2s5YzE5MWM1MDFlNmM2OWM4YWU5ZTI4ZGQifQ..h-dHCwQNQl6WU7dI.gOcadFy6uzCb-pEwNjzl5H0dlMyl80l5D_jlv0uJywOtSRHmKh8S7ecTmkZq0xk3PcM8A8WkLWTLWvncNQ_mMxc2kuE2bSZCMqYcdiBWNgdoyoRrPckjaPCR-nFCYOsXKyD-8dN6yhq4xFPS9Kpn05qGJsY8NZYztLChLNqH5srr5LXzURhPavmjGRjK04ieeoxqDs6zSYFzBR3Dx0Z8sbi2hjByW6hsJHHPwlIp-3C7_QGa3q9tosDO-QS4lxApaXBwxeaPhNpjWQ-wBHL4-zKvRAKbuQ1CYUdXhHLx0SX059RVEHD6qGNzoBek-TF7u4XicvUKjHOnlGWT2OENyHxj3j2ZacBa24C9_37XbFisLAQ5VGF4VGB6XsIhRGLKqbIJeWYBAd6k2SIEVxNaF9GZdneqhE8MgeOM4090y091uD59Xep2s5-WZJAMHcdkGXtqgdB3ECiHw3b72Z4z76WvjPrOqcpczjuEZABDzMCtS3SHJW8-EP-XfO9SRNdhA6_Wu_FWxvFSTisKlsxhU4rW-kEt9KlfgFqYeOMmdHnkKn61kzlLHelol-tdE9EXJBWyVEwIh1GCi-VfzTTHqEWaP2NIwZFm8bVEsVHwU31Xm_9avLwtjzHphATyzu4Ed-N0mKcE2rXmzVqC6dTcG5uzfX2zJdzCPzCnO-LpnMSXKX1aD9dqs_qAYHREHLXLzfk8y8ZROnPJ5KMnMM8H3zkOiEgWGDI4zyB7Meoib0q5zHGrCqmLC9Sy-zL4rLowshxGWCRWmUd3kX1GE0ub-rAX2F4_F-dOvatqkHh--E0NoWBc.9nr-vKJJkkpHbg-7Xc0-TA', NULL, '{U09AQDLIQS6}', NULL, 'rcp_myck9c16e972b862ab2a83956e46', 'D0FSWW45UYG', '1798782431.495488', '1798782431.495488', false, NULL, NULL, NULL, '2027-01-01 05:47:11.473+00', '2027-01-02 05:47:11.469+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_myck9eah357b2743357639b386a7', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9b9422972f55d2ebb06c9a00', 'mem_myck9b7r5275da5ebd6616873ad2', 'question', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2s5ZWFoMzU3YjI3NDMzNTc2MzliMzg2YTcifQ..pV3qBlK_xqNQuPIY.xPXVg2YpzA2yEyLYhDVDcukcHiz-Vjnxx0OcBdViFuWdgOF5pcUaEg0kHyRs3TMIGGkz1sOlFmsE4rOgDcrLoZ0ilcn7JzHFXhMImWNvAAK8kSaOcwcrb5PRTmfVREkT1Gtlt69C-8eXsliXmDJq8GZk29j0Pv7cPYSS7w0hSgA.04D9i02Mlet52eZ48fjiVg', NULL, '{U09AQDLIQS6}', NULL, 'rcp_myck9eaf7e0c9f1ba4d407795876', 'D0FSWW45UYG', '1798782434.415867', '1798782434.415867', true, NULL, '2027-01-01 05:47:14.393+00', '2027-01-01 17:47:14.393+00', '2027-01-01 05:47:14.394+00', '2027-01-02 05:47:14.393+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_myck9gj132afed955b9ecb437826', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9beuaa8219b78a7f9f4cdc89', NULL, 'watch', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2s5Z2oxMzJhZmVkOTU1YjllY2I0Mzc4MjYifQ..0yKWWumyFsTx4Ces.IOQ.WqKASQGhsB5gnwEhE9BnVA', NULL, '{}', NULL, NULL, 'C0YSUAB3TAC', '1798781830.846109', '1798781830.846109', false, NULL, '2027-01-01 05:47:17.293+00', NULL, '2027-01-01 05:47:17.293+00', '2027-01-02 05:47:17.293+00', NULL);
INSERT INTO public.tickets VALUES ('tkt_myck9irtc97192d534d7c26cecf6', 'ws_myck9aj88c136c903a2292f8c1ad', 'con_myck9beuaa8219b78a7f9f4cdc89', NULL, 'upload', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215Y2s5aXJ0Yzk3MTkyZDUzNGQ3YzI2Y2VjZjYifQ..3X2TvVFoXQii_XZO.1ACmL_ZlxYweqChiwMTzJpA-AARhPBRhQrq5JleDto3LvUcd2zgqVdIMFc6r9mknfDwmhwXzqSpvy_Bfsedjzw6-i8ywY89CikvBUX3MKxLaAdoGpel7Z6MQnbH1vdJc0pwQNtIWYahtFac2WFHMcagoNXSxrnJNn7THkJ-QnV8RFTLTuJdlroqwkpJKvEDPx9B3SNZdyVM4EOv-K9brQs0.zWj4--Y7AdPj0n5MoU2FUg', NULL, '{}', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, '2027-01-01 05:47:20.204+00', '2027-01-01 05:57:20.201+00', NULL);
INSERT INTO public.workspaces VALUES ('ws_myck9aj88c136c903a2292f8c1ad', 'acme', 'acme', 'T0XJLTFO5UZ', NULL, false, 'https://acme.slack.com/', 'A061N4C76P1', '5596406392419.5500605767325', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljazlhajg4YzEzNmM5MDNhMjI5MmY4YzFhZCJ9..G8Zlr9x7R4b_ww44.cz6XRKy9Ehu9dZUfVUB37xe4lfxBWLwmU1ucdrIp2JY.iVThQ6qmnkqDegWd-8k6VQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuc2lnbmluZ19zZWNyZXRfc2VhbGVkL3dzX215Y2s5YWo4OGMxMzZjOTAzYTIyOTJmOGMxYWQifQ..5IMV2tgUCHcOImaj.0D-NpDb1Eo0wa_u4-dcyMJVd4FSW5gUlyABuZvGVRPk.Y53IeP74lz9kjE7asaZy0A', NULL, false, false, true, 'http', NULL, '2027-01-01 05:37:10.875+00', 'U0EJOF8Q7J3', '2027-01-01 05:37:09.974+00', false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:37:09.57+00');
INSERT INTO public.workspaces VALUES ('ws_myck9ivnaafea582f2aeab25bfe9', 'globex', 'globex', NULL, NULL, false, NULL, NULL, '3662882534206.4873409897724', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXljazlpdm5hYWZlYTU4MmYyYWVhYjI1YmZlOSJ9..6dEOlb7MhX4bQmvZ.WO30BhPmdZFmAqWTf4MJ8U2jUbjK5X-qLButnJrOi8s.DqOBBr1VfgQ9yi3k12v-dw', NULL, 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuYXBwX3Rva2VuX3NlYWxlZC93c19teWNrOWl2bmFhZmVhNTgyZjJhZWFiMjViZmU5In0..o0ZSPf2hAsr21Cyn.ddizGmbILCHlOtk-YwGb1N8DLYOh6KGiG7R5MShYbZ-9zT7MRdnYyr-RrR4FsmZIKnVvMMZOho-Y_v1rcD_H0VWgc57xLmBzuhoIyHYDqShsPxnjU1hV9FhCmFCn4fnhqw.yLt8_F6_n_oKMoo-u0a-yw', false, false, false, 'socket', NULL, NULL, NULL, NULL, false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-01 05:47:20.34+00');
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
CREATE INDEX ledger_client ON public.ledger USING btree (workspace_id, client, at);
CREATE INDEX ledger_connection ON public.ledger USING btree (connection_id, at);
CREATE INDEX ledger_conversations ON public.ledger USING gin (conversations);
CREATE INDEX ledger_member ON public.ledger USING btree (member_id, at);
CREATE INDEX ledger_outcome ON public.ledger USING btree (workspace_id, outcome, at) WHERE (outcome <> 'ok'::text);
CREATE INDEX ledger_time ON public.ledger USING btree (workspace_id, at, id);
CREATE INDEX ledger_tool ON public.ledger USING btree (workspace_id, tool, at);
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
