CREATE FUNCTION public.ledger_next_version() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
	NEW."version" := OLD."version" + 1;
	RETURN NEW;
END $$;
CREATE FUNCTION public.ledger_to_outbox() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
	IF EXISTS (SELECT FROM "ledger_stream") THEN
		INSERT INTO "ledger_outbox" ("changed_at", "ledger_id", "version", "row")
		VALUES (clock_timestamp(), NEW."id", NEW."version", to_jsonb(NEW) || jsonb_build_object(
			'workspace', (SELECT "slug" FROM "workspaces" WHERE "id" = NEW."workspace_id"),
			'slack_user', (SELECT "slack_user_id" FROM "members" WHERE "id" = NEW."member_id")));
	END IF;
	RETURN NULL;
END $$;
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
    created_at timestamp(3) with time zone NOT NULL,
    maker_id text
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
CREATE TABLE public.fingerprints (
    id text NOT NULL,
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    conversations text[] NOT NULL,
    runs integer NOT NULL,
    packed text NOT NULL,
    at timestamp(3) with time zone NOT NULL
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
    detail jsonb,
    version integer DEFAULT 1 NOT NULL
);
CREATE TABLE public.ledger_marks (
    workspace_id text NOT NULL,
    up_to timestamp(3) with time zone NOT NULL,
    tidied_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.ledger_outbox (
    changed_at timestamp(3) with time zone NOT NULL,
    ledger_id text NOT NULL,
    version integer NOT NULL,
    "row" jsonb NOT NULL
);
CREATE TABLE public.ledger_readers (
    workspace_id text NOT NULL,
    conversation text NOT NULL,
    connection_id text NOT NULL,
    at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.ledger_stream (
    id text NOT NULL,
    seen_at timestamp(3) with time zone NOT NULL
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
    checked_at timestamp(3) with time zone,
    relay_id text,
    away boolean DEFAULT false NOT NULL,
    away_at timestamp(3) with time zone,
    away_offered_at timestamp(3) with time zone
);
CREATE TABLE public.mention_claims (
    workspace_id text NOT NULL,
    mention_id text NOT NULL,
    inbox_id text NOT NULL,
    leased_until timestamp(3) with time zone
);
CREATE TABLE public.mention_inboxes (
    id text NOT NULL,
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    identity text NOT NULL,
    opened_at timestamp(3) with time zone NOT NULL,
    used_at timestamp(3) with time zone NOT NULL,
    gap_at timestamp(3) with time zone
);
CREATE TABLE public.mentions (
    id text NOT NULL,
    workspace_id text NOT NULL,
    conversation text NOT NULL,
    ts text NOT NULL,
    thread_ts text,
    author text NOT NULL,
    direct boolean NOT NULL,
    written_at timestamp(3) with time zone NOT NULL,
    taken_at timestamp(3) with time zone,
    checked_at timestamp(3) with time zone
);
CREATE TABLE public.private_reads (
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    conversation text NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    unfingerprinted_at timestamp(3) with time zone,
    overflowed_at timestamp(3) with time zone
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
    at timestamp(3) with time zone NOT NULL,
    key_hash text,
    content_hash text,
    delivered boolean DEFAULT false NOT NULL,
    edited_ts text,
    replaced_sealed text
);
CREATE TABLE public.relay_runs (
    id text NOT NULL,
    workspace_id text NOT NULL,
    connection_id text NOT NULL,
    person text NOT NULL,
    conversation text NOT NULL,
    thread_ts text NOT NULL,
    handled text[] NOT NULL,
    continued integer DEFAULT 0 NOT NULL,
    used_at timestamp(3) with time zone NOT NULL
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
    ended_at timestamp(3) with time zone,
    replies_sealed text,
    reply_count integer DEFAULT 0 NOT NULL,
    replies_shown integer DEFAULT 0 NOT NULL,
    answer_unread boolean DEFAULT false NOT NULL,
    unanswered text[]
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
    created_at timestamp(3) with time zone NOT NULL,
    manifest_version integer DEFAULT 1 NOT NULL,
    uninstalled_at timestamp(3) with time zone,
    relay_id text
);
INSERT INTO public.allowances VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'as_me', '', '2027-01-02 20:53:10.284+00');
INSERT INTO public.belay_migrations VALUES (0, '91e5e06cad404a8ed797bbee97e9f31e5f16733b69c3344ae8362d9b45029b14');
INSERT INTO public.belay_migrations VALUES (1, '3dc1ba5bde6876c8734da2637d3e2a8f72f1f1abcd6472f229f424b5c4620b3f');
INSERT INTO public.belay_migrations VALUES (2, 'f0841f6f28fb4d781c72f4bacff43beb9beee94b378d74cd7e3e7178034a59fe');
INSERT INTO public.clients VALUES ('client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'Test client', '["http://127.0.0.1:4321/callback"]', '2027-01-02 12:53:08.951+00', NULL, '2027-01-02 12:53:09.333+00');
INSERT INTO public.clients VALUES ('client_d_bgHd6hrDw_9m9YLHriQrcf7Q1dUC2KprQ4Ru6rKJU', 'Second client', '["http://127.0.0.1:4321/callback"]', '2027-01-02 13:03:20.112+00', NULL, '2027-01-02 13:03:20.507+00');
INSERT INTO public.codes VALUES ('M1KKdy-Q4N50wWkx-3_DkbNNjVp07LnVFRs0AMmEtao', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myef9u4l3d1f57201218eb9db2a5', '{"level": "send", "approval": "risky", "clientId": "client_d_bgHd6hrDw_9m9YLHriQrcf7Q1dUC2KprQ4Ru6rKJU", "resource": "http://127.0.0.1:38513/w/acme/mcp", "clientName": "Second client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "Js44_XDJzqmvB7juA-7shRemixBHOvuiNU5vqc7L2Gg"}', 'con_myefa2tqc5616369a848cb383b60', '2027-01-02 13:08:20.387+00');
INSERT INTO public.codes VALUES ('rt7er-Ks8Uw7G3xqhCsSzKMDF6fhk2xxcmxTByNrvtw', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6qm91a3855c07952605b221', '{"level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:38513/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "m_cUbZ6eS_fTZjy70yAjsYn-S1HQoidZVj897f_MQ1I"}', NULL, '2027-01-02 13:08:25.563+00');
INSERT INTO public.connections VALUES ('con_myef9u7w0d4acae11a7303b5f3e4', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'grant', 'mem_myef9u4l3d1f57201218eb9db2a5', 'Test client', 'client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI', 'http://127.0.0.1:4321/callback', '{me,bot}', 'send', 'risky', NULL, NULL, NULL, NULL, NULL, '2027-04-02 12:53:09.308+00', NULL, '2027-01-02 12:53:09.308+00', NULL);
INSERT INTO public.connections VALUES ('con_myef9uesbfc5a6c0fbd3633a56ee', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'key', NULL, 'ci', NULL, NULL, '{bot}', 'send', 'never', 'NEzf5mz5rFRgpXgIE4KnhI04tJL0zC78urpmVU0QB2g', '{"named": [], "patterns": ["*"]}', NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:53:09.556+00', NULL);
INSERT INTO public.connections VALUES ('con_myefa2tqc5616369a848cb383b60', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'grant', 'mem_myef9u4l3d1f57201218eb9db2a5', 'Second client', 'client_d_bgHd6hrDw_9m9YLHriQrcf7Q1dUC2KprQ4Ru6rKJU', 'http://127.0.0.1:4321/callback', '{me,bot}', 'send', 'risky', NULL, NULL, NULL, NULL, NULL, '2027-04-02 13:03:20.462+00', NULL, '2027-01-02 13:03:20.462+00', NULL);
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0P0W2UKVE0', 'channel', 'general', '', '', 'general', NULL, NULL, false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.455+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0413W9R0EC', 'channel', 'eng', '', '', 'eng', NULL, NULL, false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.455+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0QA4JQ0ITD', 'channel', 'random', '', '', 'random', NULL, NULL, false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.455+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0YS5UMJJNF', 'channel', 'partners', '', '', 'partners', NULL, NULL, false, true, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.455+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0JRY17DEN3', 'person', 'Belay', 'belay', 'Belay', 'belay', NULL, NULL, false, false, true, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.464+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0S9ZC3WFH5', 'person', 'ana', 'ana', 'Ana Admin', 'ana', NULL, 'ana-admin', false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.464+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0EIZZK5XW6', 'person', 'ben', 'ben', 'Ben Brook', 'ben', NULL, 'ben-brook', false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.464+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U00S0N0FGB7', 'person', 'cy', 'cy', 'Cy Cole', 'cy', NULL, 'cy-cole', false, false, false, false, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.464+00');
INSERT INTO public.directory_entries VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0N11AGOYQ8', 'person', 'gus', 'gus', 'Gus Guest', 'gus', NULL, 'gus-guest', false, false, false, true, '{T02RVFEBCYZ}', '2027-01-02 12:53:08.464+00');
INSERT INTO public.directory_lists VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'channel', '{}', NULL, 1, '2027-01-02 12:53:08.455+00', '2027-01-02 12:53:08.455+00');
INSERT INTO public.directory_lists VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'person', '{}', NULL, 1, '2027-01-02 12:53:08.464+00', '2027-01-02 12:53:08.464+00');
INSERT INTO public.fingerprints VALUES ('Qs6QCmjGl-CTzSAxHLzr_NmNrFC8BjgKIAGJWWk5hPE', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', '{C0CJ576A18E}', 8, 'HHa+aybS60cZUtIePQnoLzRJV/AE3ZOLgQI4uGdKwOpqxJ33DMaeLpjXxMmjwzgpCleLplP9vfJ6x4yXgYxHaA==', '2027-01-02 12:53:10.465+00');
INSERT INTO public.grants VALUES ('con_myef9u7w0d4acae11a7303b5f3e4', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'kuofiieKOFrV0EjfpjmVftGgXybOUqqYf2ttboNjwd4', 'http://127.0.0.1:38513/w/acme/mcp', 0, '[]');
INSERT INTO public.grants VALUES ('con_myefa2tqc5616369a848cb383b60', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'Pv0cc20lQnOKCiEeUjYw7-gq8AJWdvtP7unsvilMmYM', 'http://127.0.0.1:38513/w/acme/mcp', 0, '[]');
INSERT INTO public.install_states VALUES ('_5Jc_zoCe-RbvKckbFRKHEeL-7XZN-dzl0ogTIEG0L4', 'ws_myefa6sd8486c3b0113f1a6cecda', '2027-01-02 13:33:26.211+00');
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myefa58j1dcbb78b77667857c278', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myefa58j1dcbb78b77667857c278', '2027-01-03 13:03:23.698+00', NULL, 1, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myefa5d04cbd1868894c20dee407', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myefa5d04cbd1868894c20dee407', '2027-01-02 13:04:23.748+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myefa5mp69072e3340ed19d60822', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myefa5mp69072e3340ed19d60822', '2027-01-03 13:03:24.097+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('mention/ws_myef9svi4dcabc5c4c5d6f7bb1e0/men_myefa5s2b10bf397849cb54ba7ed', 'mention', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'men_myefa5s2b10bf397849cb54ba7ed', '2027-01-02 13:03:29.311+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('mention/ws_myef9svi4dcabc5c4c5d6f7bb1e0/men_myefa61b4862950b6c706ee3cce9', 'mention', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'men_myefa61b4862950b6c706ee3cce9', '2027-01-02 13:03:29.67+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep ledger stream//', 'sweep ledger stream', NULL, '', '2027-01-03 12:53:07.593+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('members.hourly//', 'members.hourly', NULL, '', '2027-01-02 13:53:07.6+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('scheduled.scan//', 'scheduled.scan', NULL, '', '2027-01-02 13:53:07.665+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myef9u4l3d1f57201218eb9db2a5', 'token.refresh', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myef9u4l3d1f57201218eb9db2a5', '2027-01-02 13:03:45.145+00', NULL, 2, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myefa6lm080f71f7562f509c3dca', 'token.refresh', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6lm080f71f7562f509c3dca', '2027-01-02 23:03:25.324+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep ledger//', 'sweep ledger', NULL, '', '2027-01-02 13:53:07.747+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('relay.sweep//', 'relay.sweep', NULL, '', '2027-01-03 12:53:07.775+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('sweep setups//', 'sweep setups', NULL, '', '2027-01-02 13:53:07.718+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myef9svi4dcabc5c4c5d6f7bb1e0/bot', 'token.refresh', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'bot', '2027-01-02 22:53:08.05+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('token.refresh/ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myefa6qm91a3855c07952605b221', 'token.refresh', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6qm91a3855c07952605b221', '2027-01-02 23:03:25.504+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_myef9svi4dcabc5c4c5d6f7bb1e0/channel', 'directory.fill', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'channel', '2027-01-02 13:53:08.795+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('directory.fill/ws_myef9svi4dcabc5c4c5d6f7bb1e0/person', 'directory.fill', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'person', '2027-01-02 13:53:08.813+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myef9uvcfec39bfd9aa701f5e6ed', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myef9uvcfec39bfd9aa701f5e6ed', '2027-01-03 12:53:10.351+00', NULL, 2, 0);
INSERT INTO public.jobs VALUES ('grants.sweep//', 'grants.sweep', NULL, '', '2027-01-02 13:13:10.498+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('roll up ledger//', 'roll up ledger', NULL, '', '2027-01-02 13:04:00+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myef9vfu862cc1be1c09109b41c6', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myef9vfu862cc1be1c09109b41c6', '2027-01-02 13:04:10.889+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myef9xmr6389a4647ca8fd02068d', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myef9xmr6389a4647ca8fd02068d', '2027-01-02 13:04:13.731+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('listen/ws_myef9svi4dcabc5c4c5d6f7bb1e0/', 'listen', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '', '2027-01-02 13:08:13.75+00', NULL, 1, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myef9zw0d582b116005e3491b218', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myef9zw0d582b116005e3491b218', '2027-01-03 13:03:16.656+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myefa28p80144c0cefe7908f916f', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myefa28p80144c0cefe7908f916f', '2027-01-02 13:13:19.705+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('scheduled.check/ws_myef9svi4dcabc5c4c5d6f7bb1e0/rcp_myefa2i1b07f0dce62201ad324b8', 'scheduled.check', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'rcp_myefa2i1b07f0dce62201ad324b8', '2027-01-02 15:53:20.019+00', NULL, 0, 0);
INSERT INTO public.jobs VALUES ('ticket/ws_myef9svi4dcabc5c4c5d6f7bb1e0/tkt_myefa33cd187bc356511f24711db', 'ticket', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'tkt_myefa33cd187bc356511f24711db', '2027-01-02 13:04:20.808+00', NULL, 0, 0);
INSERT INTO public.ledger VALUES ('led_myef9syp51416326ac6a5413852e', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:07.681+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "acme"}', 1);
INSERT INTO public.ledger VALUES ('led_myef9tdh4b1792ba8be9328c0f42', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:08.213+00', 'change', NULL, NULL, 'operator', NULL, 'bot.connect', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"by": "token", "bot": "U0JRY17DEN3"}', 1);
INSERT INTO public.ledger VALUES ('led_myef9u4weeef4171b0e8e5745861', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:09.2+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'Test client', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}', 1);
INSERT INTO public.ledger VALUES ('led_myef9u85971656d13031731bb999', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:09.317+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'Test client', NULL, 'connection.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "Test client", "level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "connection": "con_myef9u7w0d4acae11a7303b5f3e4", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}', 1);
INSERT INTO public.ledger VALUES ('led_myef9uf12f8f84ebb5faf9974634', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:09.565+00', 'change', NULL, NULL, 'operator', NULL, 'key.create', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "ci", "level": "send", "approval": "never", "channels": [], "patterns": ["*"], "connection": "con_myef9uesbfc5a6c0fbd3633a56ee"}', 1);
INSERT INTO public.ledger VALUES ('led_myef9uhm82331717362542095db3', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:09.658+00', 'change', NULL, NULL, 'operator', NULL, 'rule.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"id": "rul_myef9uhacb18c6d399166f3c3388", "who": "everyone", "where": "channel", "access": "both", "verdict": "deny", "identity": null, "whoValue": null, "whereValue": "C0P0W2UKVE0"}', 1);
INSERT INTO public.ledger VALUES ('rcp_myef9ukv4cbc45b272d2809de4c2', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:09.775+00', 'write', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_post_message', '{C0413W9R0EC}', '{public}', 'allow', '{}', NULL, 'ok', 181, 2, 'rcp_myef9ukv4cbc45b272d2809de4c2', NULL, 2);
INSERT INTO public.ledger VALUES ('rcp_myefa2d43eb4f91dfd0bae685dc7', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:19.864+00', 'write', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_post_message', '{C0413W9R0EC,C0QA4JQ0ITD}', '{public,public}', 'allow', '{}', NULL, 'ok', 156, 1, 'rcp_myefa2d43eb4f91dfd0bae685dc7', NULL, 2);
INSERT INTO public.ledger VALUES ('rcp_myef9uuna8d46b8520f41a6e6838', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:10.127+00', 'write', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myef9u7w0d4acae11a7303b5f3e4', 'Test client', 'me', 'slack_post_message', '{C0413W9R0EC}', '{public}', 'hold', '{as_me}', 'U0EIZZK5XW6', 'ok', 11, 1, 'rcp_myef9uuna8d46b8520f41a6e6838', '{"alwaysAllow": true}', 4);
INSERT INTO public.ledger VALUES ('led_myef9v40b760a4901525f3c3680e', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 12:53:10.464+00', 'read', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myef9u7w0d4acae11a7303b5f3e4', 'Test client', 'me', 'slack_read_messages', '{C0CJ576A18E}', '{private}', 'allow', '{}', NULL, 'ok', 72, 2, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('rcp_myef9vfed157fe93ae1e4a9af640', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:10.874+00', 'write', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myef9u7w0d4acae11a7303b5f3e4', 'Test client', 'me', 'slack_post_message', '{C0413W9R0EC}', '{public}', 'hold', '{leak}', NULL, 'held', NULL, 1, 'rcp_myef9vfed157fe93ae1e4a9af640', NULL, 1);
INSERT INTO public.ledger VALUES ('rcp_myef9xmgd1df065ea69b79b26676', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:13.72+00', 'write', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myef9u7w0d4acae11a7303b5f3e4', 'Test client', 'bot', 'ask_on_slack', '{D0L16I2T22G}', '{dm}', 'allow', '{}', NULL, 'ok', 127, 4, 'rcp_myef9xmgd1df065ea69b79b26676', NULL, 2);
INSERT INTO public.ledger VALUES ('led_myefa23za3c3977647a88ef3f01c', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:19.535+00', 'read', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_wait', '{C0413W9R0EC}', '{public}', 'allow', '{}', NULL, 'ok', 2911, 3, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa2b60ffdbab1966e8a2854ab', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:19.794+00', 'read', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_upload_file', '{}', '{}', 'allow', '{}', NULL, 'ok', 143, 0, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('rcp_myefa2e1f6c9cbe8f23f81f7bc23', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:19.897+00', 'write', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_post_message', '{C0413W9R0EC}', '{public}', 'allow', '{}', NULL, 'ok', 75, 1, 'rcp_myefa2e1f6c9cbe8f23f81f7bc23', '{"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}', 2);
INSERT INTO public.ledger VALUES ('rcp_myefa2e295444988f544d3956a21', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:19.898+00', 'write', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_post_message', '{C0QA4JQ0ITD}', '{public}', 'allow', '{}', NULL, 'ok', 68, 1, 'rcp_myefa2e295444988f544d3956a21', '{"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}', 2);
INSERT INTO public.ledger VALUES ('rcp_myefa2i1b07f0dce62201ad324b8', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:20.041+00', 'write', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_post_message', '{C0413W9R0EC}', '{public}', 'allow', '{}', NULL, 'ok', 46, 1, 'rcp_myefa2i1b07f0dce62201ad324b8', NULL, 2);
INSERT INTO public.ledger VALUES ('led_myefa2pk897e6a7396688251f2f5', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:20.312+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'Second client', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}', 1);
INSERT INTO public.ledger VALUES ('led_myefa2u8e47b89ce6f8e41b9907b', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:20.48+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'Second client', NULL, 'connection.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"name": "Second client", "level": "send", "approval": "risky", "clientId": "client_d_bgHd6hrDw_9m9YLHriQrcf7Q1dUC2KprQ4Ru6rKJU", "connection": "con_myefa2tqc5616369a848cb383b60", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}', 1);
INSERT INTO public.ledger VALUES ('rcp_myefa32n383845e5948d4f3d0315', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:20.783+00', 'write', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myefa2tqc5616369a848cb383b60', 'Second client', 'me', 'slack_edit_message', '{C0413W9R0EC}', '{public}', 'hold', '{as_me}', NULL, 'held', NULL, 1, 'rcp_myefa32n383845e5948d4f3d0315', NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa59n6a4037b44a3fbab10159', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:23.627+00', 'read', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myefa2tqc5616369a848cb383b60', 'Second client', 'me', 'slack_upload_file', '{}', '{}', 'allow', '{}', NULL, 'ok', 41, 0, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa60v47c9850d775a3653b93e', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:24.607+00', 'change', NULL, NULL, 'operator', NULL, 'relay.workspace', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"relay": "on"}', 1);
INSERT INTO public.ledger VALUES ('rcp_myefa5cx74a90ffd36f9cedebfc5', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:23.745+00', 'write', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myefa2tqc5616369a848cb383b60', 'Second client', 'me', 'slack_upload_file', '{C0413W9R0EC}', '{public}', 'hold', '{as_me}', NULL, 'held', NULL, 2, 'rcp_myefa5cx74a90ffd36f9cedebfc5', NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa5nz2d0e0a1b846b071aec97', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:24.143+00', 'read', 'mem_myef9u4l3d1f57201218eb9db2a5', 'con_myefa2tqc5616369a848cb383b60', 'Second client', 'me', 'slack_catch_up', '{}', '{}', 'allow', '{}', NULL, 'ok', 241, 15, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa5y77c54cf7b702cb41f6f3e', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:24.511+00', 'read', NULL, 'con_myef9uesbfc5a6c0fbd3633a56ee', 'ci', 'bot', 'slack_wait', '{C0413W9R0EC}', '{public}', 'allow', '{}', NULL, 'ok', 122, 2, NULL, NULL, 1);
INSERT INTO public.ledger VALUES ('led_myefa69b0364a6e3746c8844cb0c', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:24.911+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6aia199b8a38b1382dd834d', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:24.954+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'console', NULL, 'relay.member', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"on": true}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6e257674c8cc40dadbea8e2', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:25.082+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6gu6dc038c28dcbb02b3da0', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:25.182+00', 'change', 'mem_myef9u4l3d1f57201218eb9db2a5', NULL, 'console', NULL, 'relay.away', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"on": true}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6ly81194921a26f61d8753b', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:25.366+00', 'change', 'mem_myefa6lm080f71f7562f509c3dca', NULL, 'console', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6qo07269faad36e1c685057', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:03:25.536+00', 'change', 'mem_myefa6qm91a3855c07952605b221', NULL, 'Test client', NULL, 'member.sign-in', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"level": "send"}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6sh2fdbb670a2fbeabf97c8', 'ws_myefa6sd8486c3b0113f1a6cecda', '2027-01-02 13:03:25.601+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.add', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"slug": "globex"}', 1);
INSERT INTO public.ledger VALUES ('led_myefa6xe0fdf05cad549496a3706', 'ws_myefa6sd8486c3b0113f1a6cecda', '2027-01-02 13:03:25.778+00', 'change', NULL, NULL, 'operator', NULL, 'workspace.reopen', '{}', '{}', NULL, '{}', NULL, 'ok', NULL, 0, NULL, '{"expiresAt": 1800104605621}', 1);
INSERT INTO public.ledger_marks VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', '2027-01-02 13:01:10.498+00', '2027-01-02 13:03:10.498+00');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:07.704+00', 'led_myef9syp51416326ac6a5413852e', 1, '{"at": "2027-01-02T12:53:07.681+00:00", "id": "led_myef9syp51416326ac6a5413852e", "kind": "change", "tool": "workspace.add", "client": "operator", "detail": {"slug": "acme"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:08.228+00', 'led_myef9tdh4b1792ba8be9328c0f42', 1, '{"at": "2027-01-02T12:53:08.213+00:00", "id": "led_myef9tdh4b1792ba8be9328c0f42", "kind": "change", "tool": "bot.connect", "client": "operator", "detail": {"by": "token", "bot": "U0JRY17DEN3"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.211+00', 'led_myef9u4weeef4171b0e8e5745861', 1, '{"at": "2027-01-02T12:53:09.2+00:00", "id": "led_myef9u4weeef4171b0e8e5745861", "kind": "change", "tool": "member.sign-in", "client": "Test client", "detail": {"level": "send"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.327+00', 'led_myef9u85971656d13031731bb999', 1, '{"at": "2027-01-02T12:53:09.317+00:00", "id": "led_myef9u85971656d13031731bb999", "kind": "change", "tool": "connection.add", "client": "Test client", "detail": {"name": "Test client", "level": "send", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "connection": "con_myef9u7w0d4acae11a7303b5f3e4", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.571+00', 'led_myef9uf12f8f84ebb5faf9974634', 1, '{"at": "2027-01-02T12:53:09.565+00:00", "id": "led_myef9uf12f8f84ebb5faf9974634", "kind": "change", "tool": "key.create", "client": "operator", "detail": {"name": "ci", "level": "send", "approval": "never", "channels": [], "patterns": ["*"], "connection": "con_myef9uesbfc5a6c0fbd3633a56ee"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.66+00', 'led_myef9uhm82331717362542095db3', 1, '{"at": "2027-01-02T12:53:09.658+00:00", "id": "led_myef9uhm82331717362542095db3", "kind": "change", "tool": "rule.add", "client": "operator", "detail": {"id": "rul_myef9uhacb18c6d399166f3c3388", "who": "everyone", "where": "channel", "access": "both", "verdict": "deny", "identity": null, "whoValue": null, "whereValue": "C0P0W2UKVE0"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.785+00', 'rcp_myef9ukv4cbc45b272d2809de4c2', 1, '{"at": "2027-01-02T12:53:09.775+00:00", "id": "rcp_myef9ukv4cbc45b272d2809de4c2", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myef9ukv4cbc45b272d2809de4c2", "slack_user": null, "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:09.927+00', 'rcp_myef9ukv4cbc45b272d2809de4c2', 2, '{"at": "2027-01-02T12:53:09.775+00:00", "id": "rcp_myef9ukv4cbc45b272d2809de4c2", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myef9ukv4cbc45b272d2809de4c2", "slack_user": null, "duration_ms": 181, "slack_calls": 2, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.179+00', 'rcp_myef9uuna8d46b8520f41a6e6838', 1, '{"at": "2027-01-02T12:53:10.127+00:00", "id": "rcp_myef9uuna8d46b8520f41a6e6838", "kind": "write", "tool": "slack_post_message", "client": "Test client", "detail": null, "outcome": "held", "reasons": ["as_me"], "version": 1, "approver": null, "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9uuna8d46b8520f41a6e6838", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.284+00', 'rcp_myef9uuna8d46b8520f41a6e6838', 2, '{"at": "2027-01-02T12:53:10.127+00:00", "id": "rcp_myef9uuna8d46b8520f41a6e6838", "kind": "write", "tool": "slack_post_message", "client": "Test client", "detail": {"alwaysAllow": true}, "outcome": "held", "reasons": ["as_me"], "version": 2, "approver": "U0EIZZK5XW6", "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9uuna8d46b8520f41a6e6838", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:20.069+00', 'rcp_myefa2i1b07f0dce62201ad324b8', 2, '{"at": "2027-01-02T13:03:20.041+00:00", "id": "rcp_myefa2i1b07f0dce62201ad324b8", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2i1b07f0dce62201ad324b8", "slack_user": null, "duration_ms": 46, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.326+00', 'rcp_myef9uuna8d46b8520f41a6e6838', 3, '{"at": "2027-01-02T12:53:10.127+00:00", "id": "rcp_myef9uuna8d46b8520f41a6e6838", "kind": "write", "tool": "slack_post_message", "client": "Test client", "detail": {"alwaysAllow": true}, "outcome": "unknown", "reasons": ["as_me"], "version": 3, "approver": "U0EIZZK5XW6", "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9uuna8d46b8520f41a6e6838", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.913+00', 'rcp_myef9vfed157fe93ae1e4a9af640', 1, '{"at": "2027-01-02T13:03:10.874+00:00", "id": "rcp_myef9vfed157fe93ae1e4a9af640", "kind": "write", "tool": "slack_post_message", "client": "Test client", "detail": null, "outcome": "held", "reasons": ["leak"], "version": 1, "approver": null, "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9vfed157fe93ae1e4a9af640", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:13.726+00', 'rcp_myef9xmgd1df065ea69b79b26676', 1, '{"at": "2027-01-02T13:03:13.72+00:00", "id": "rcp_myef9xmgd1df065ea69b79b26676", "kind": "write", "tool": "ask_on_slack", "client": "Test client", "detail": null, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9xmgd1df065ea69b79b26676", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 3, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["D0L16I2T22G"], "conversation_kinds": ["dm"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:13.81+00', 'rcp_myef9xmgd1df065ea69b79b26676', 2, '{"at": "2027-01-02T13:03:13.72+00:00", "id": "rcp_myef9xmgd1df065ea69b79b26676", "kind": "write", "tool": "ask_on_slack", "client": "Test client", "detail": null, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9xmgd1df065ea69b79b26676", "slack_user": "U0EIZZK5XW6", "duration_ms": 127, "slack_calls": 4, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["D0L16I2T22G"], "conversation_kinds": ["dm"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.538+00', 'led_myefa23za3c3977647a88ef3f01c', 1, '{"at": "2027-01-02T13:03:19.535+00:00", "id": "led_myefa23za3c3977647a88ef3f01c", "kind": "read", "tool": "slack_wait", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": 2911, "slack_calls": 3, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.804+00', 'led_myefa2b60ffdbab1966e8a2854ab', 1, '{"at": "2027-01-02T13:03:19.794+00:00", "id": "led_myefa2b60ffdbab1966e8a2854ab", "kind": "read", "tool": "slack_upload_file", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": 143, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.868+00', 'rcp_myefa2d43eb4f91dfd0bae685dc7', 1, '{"at": "2027-01-02T13:03:19.864+00:00", "id": "rcp_myefa2d43eb4f91dfd0bae685dc7", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2d43eb4f91dfd0bae685dc7", "slack_user": null, "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC", "C0QA4JQ0ITD"], "conversation_kinds": ["public", "public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.899+00', 'rcp_myefa2e1f6c9cbe8f23f81f7bc23', 1, '{"at": "2027-01-02T13:03:19.897+00:00", "id": "rcp_myefa2e1f6c9cbe8f23f81f7bc23", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": {"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2e1f6c9cbe8f23f81f7bc23", "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.899+00', 'rcp_myefa2e295444988f544d3956a21', 1, '{"at": "2027-01-02T13:03:19.898+00:00", "id": "rcp_myefa2e295444988f544d3956a21", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": {"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2e295444988f544d3956a21", "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0QA4JQ0ITD"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.993+00', 'rcp_myefa2d43eb4f91dfd0bae685dc7', 2, '{"at": "2027-01-02T13:03:19.864+00:00", "id": "rcp_myefa2d43eb4f91dfd0bae685dc7", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2d43eb4f91dfd0bae685dc7", "slack_user": null, "duration_ms": 156, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC", "C0QA4JQ0ITD"], "conversation_kinds": ["public", "public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:20.042+00', 'rcp_myefa2i1b07f0dce62201ad324b8', 1, '{"at": "2027-01-02T13:03:20.041+00:00", "id": "rcp_myefa2i1b07f0dce62201ad324b8", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": null, "outcome": "unknown", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2i1b07f0dce62201ad324b8", "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.339+00', 'rcp_myef9uuna8d46b8520f41a6e6838', 4, '{"at": "2027-01-02T12:53:10.127+00:00", "id": "rcp_myef9uuna8d46b8520f41a6e6838", "kind": "write", "tool": "slack_post_message", "client": "Test client", "detail": {"alwaysAllow": true}, "outcome": "ok", "reasons": ["as_me"], "version": 4, "approver": "U0EIZZK5XW6", "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myef9uuna8d46b8520f41a6e6838", "slack_user": "U0EIZZK5XW6", "duration_ms": 11, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:10.485+00', 'led_myef9v40b760a4901525f3c3680e', 1, '{"at": "2027-01-02T12:53:10.464+00:00", "id": "led_myef9v40b760a4901525f3c3680e", "kind": "read", "tool": "slack_read_messages", "client": "Test client", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": 72, "slack_calls": 2, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9u7w0d4acae11a7303b5f3e4", "conversations": ["C0CJ576A18E"], "conversation_kinds": ["private"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.977+00', 'rcp_myefa2e1f6c9cbe8f23f81f7bc23', 2, '{"at": "2027-01-02T13:03:19.897+00:00", "id": "rcp_myefa2e1f6c9cbe8f23f81f7bc23", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": {"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2e1f6c9cbe8f23f81f7bc23", "slack_user": null, "duration_ms": 75, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:19.977+00', 'rcp_myefa2e295444988f544d3956a21', 2, '{"at": "2027-01-02T13:03:19.898+00:00", "id": "rcp_myefa2e295444988f544d3956a21", "kind": "write", "tool": "slack_post_message", "client": "ci", "detail": {"partOf": "rcp_myefa2d43eb4f91dfd0bae685dc7"}, "outcome": "ok", "reasons": [], "version": 2, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": "rcp_myefa2e295444988f544d3956a21", "slack_user": null, "duration_ms": 68, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0QA4JQ0ITD"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:24.621+00', 'led_myefa60v47c9850d775a3653b93e', 1, '{"at": "2027-01-02T13:03:24.607+00:00", "id": "led_myefa60v47c9850d775a3653b93e", "kind": "change", "tool": "relay.workspace", "client": "operator", "detail": {"relay": "on"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:20.322+00', 'led_myefa2pk897e6a7396688251f2f5', 1, '{"at": "2027-01-02T13:03:20.312+00:00", "id": "led_myefa2pk897e6a7396688251f2f5", "kind": "change", "tool": "member.sign-in", "client": "Second client", "detail": {"level": "send"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:20.482+00', 'led_myefa2u8e47b89ce6f8e41b9907b', 1, '{"at": "2027-01-02T13:03:20.48+00:00", "id": "led_myefa2u8e47b89ce6f8e41b9907b", "kind": "change", "tool": "connection.add", "client": "Second client", "detail": {"name": "Second client", "level": "send", "approval": "risky", "clientId": "client_d_bgHd6hrDw_9m9YLHriQrcf7Q1dUC2KprQ4Ru6rKJU", "connection": "con_myefa2tqc5616369a848cb383b60", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:20.843+00', 'rcp_myefa32n383845e5948d4f3d0315', 1, '{"at": "2027-01-02T13:03:20.783+00:00", "id": "rcp_myefa32n383845e5948d4f3d0315", "kind": "write", "tool": "slack_edit_message", "client": "Second client", "detail": null, "outcome": "held", "reasons": ["as_me"], "version": 1, "approver": null, "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myefa32n383845e5948d4f3d0315", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 1, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myefa2tqc5616369a848cb383b60", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:23.628+00', 'led_myefa59n6a4037b44a3fbab10159', 1, '{"at": "2027-01-02T13:03:23.627+00:00", "id": "led_myefa59n6a4037b44a3fbab10159", "kind": "read", "tool": "slack_upload_file", "client": "Second client", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": 41, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myefa2tqc5616369a848cb383b60", "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:23.766+00', 'rcp_myefa5cx74a90ffd36f9cedebfc5', 1, '{"at": "2027-01-02T13:03:23.745+00:00", "id": "rcp_myefa5cx74a90ffd36f9cedebfc5", "kind": "write", "tool": "slack_upload_file", "client": "Second client", "detail": null, "outcome": "held", "reasons": ["as_me"], "version": 1, "approver": null, "decision": "hold", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": "rcp_myefa5cx74a90ffd36f9cedebfc5", "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 2, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myefa2tqc5616369a848cb383b60", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:24.145+00', 'led_myefa5nz2d0e0a1b846b071aec97', 1, '{"at": "2027-01-02T13:03:24.143+00:00", "id": "led_myefa5nz2d0e0a1b846b071aec97", "kind": "read", "tool": "slack_catch_up", "client": "Second client", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "me", "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": 241, "slack_calls": 15, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myefa2tqc5616369a848cb383b60", "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:24.523+00', 'led_myefa5y77c54cf7b702cb41f6f3e', 1, '{"at": "2027-01-02T13:03:24.511+00:00", "id": "led_myefa5y77c54cf7b702cb41f6f3e", "kind": "read", "tool": "slack_wait", "client": "ci", "detail": null, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": "allow", "identity": "bot", "member_id": null, "workspace": "acme", "receipt_id": null, "slack_user": null, "duration_ms": 122, "slack_calls": 2, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": "con_myef9uesbfc5a6c0fbd3633a56ee", "conversations": ["C0413W9R0EC"], "conversation_kinds": ["public"]}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:24.914+00', 'led_myefa69b0364a6e3746c8844cb0c', 1, '{"at": "2027-01-02T13:03:24.911+00:00", "id": "led_myefa69b0364a6e3746c8844cb0c", "kind": "change", "tool": "member.sign-in", "client": "console", "detail": {}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:24.966+00', 'led_myefa6aia199b8a38b1382dd834d', 1, '{"at": "2027-01-02T13:03:24.954+00:00", "id": "led_myefa6aia199b8a38b1382dd834d", "kind": "change", "tool": "relay.member", "client": "console", "detail": {"on": true}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.086+00', 'led_myefa6e257674c8cc40dadbea8e2', 1, '{"at": "2027-01-02T13:03:25.082+00:00", "id": "led_myefa6e257674c8cc40dadbea8e2", "kind": "change", "tool": "member.sign-in", "client": "console", "detail": {}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.19+00', 'led_myefa6gu6dc038c28dcbb02b3da0', 1, '{"at": "2027-01-02T13:03:25.182+00:00", "id": "led_myefa6gu6dc038c28dcbb02b3da0", "kind": "change", "tool": "relay.away", "client": "console", "detail": {"on": true}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myef9u4l3d1f57201218eb9db2a5", "workspace": "acme", "receipt_id": null, "slack_user": "U0EIZZK5XW6", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.37+00', 'led_myefa6ly81194921a26f61d8753b', 1, '{"at": "2027-01-02T13:03:25.366+00:00", "id": "led_myefa6ly81194921a26f61d8753b", "kind": "change", "tool": "member.sign-in", "client": "console", "detail": {}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myefa6lm080f71f7562f509c3dca", "workspace": "acme", "receipt_id": null, "slack_user": "U0S9ZC3WFH5", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.538+00', 'led_myefa6qo07269faad36e1c685057', 1, '{"at": "2027-01-02T13:03:25.536+00:00", "id": "led_myefa6qo07269faad36e1c685057", "kind": "change", "tool": "member.sign-in", "client": "Test client", "detail": {"level": "send"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": "mem_myefa6qm91a3855c07952605b221", "workspace": "acme", "receipt_id": null, "slack_user": "U00S0N0FGB7", "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myef9svi4dcabc5c4c5d6f7bb1e0", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.603+00', 'led_myefa6sh2fdbb670a2fbeabf97c8', 1, '{"at": "2027-01-02T13:03:25.601+00:00", "id": "led_myefa6sh2fdbb670a2fbeabf97c8", "kind": "change", "tool": "workspace.add", "client": "operator", "detail": {"slug": "globex"}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "globex", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myefa6sd8486c3b0113f1a6cecda", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_outbox VALUES ('2027-01-02 12:53:25.781+00', 'led_myefa6xe0fdf05cad549496a3706', 1, '{"at": "2027-01-02T13:03:25.778+00:00", "id": "led_myefa6xe0fdf05cad549496a3706", "kind": "change", "tool": "workspace.reopen", "client": "operator", "detail": {"expiresAt": 1800104605621}, "outcome": "ok", "reasons": [], "version": 1, "approver": null, "decision": null, "identity": null, "member_id": null, "workspace": "globex", "receipt_id": null, "slack_user": null, "duration_ms": null, "slack_calls": 0, "workspace_id": "ws_myefa6sd8486c3b0113f1a6cecda", "connection_id": null, "conversations": [], "conversation_kinds": []}');
INSERT INTO public.ledger_readers VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0CJ576A18E', 'con_myef9u7w0d4acae11a7303b5f3e4', '2027-01-02 12:53:10.464+00');
INSERT INTO public.ledger_stream VALUES ('on', '2027-01-02 12:53:07.511+00');
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'hour', 'conversation', '2027-01-02 12:00:00+00', 'public/C0413W9R0EC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'hour', 'connection', '2027-01-02 12:00:00+00', 'con_myef9u7w0d4acae11a7303b5f3e4', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'hour', 'connection', '2027-01-02 12:00:00+00', 'con_myef9uesbfc5a6c0fbd3633a56ee', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'hour', 'conversation', '2027-01-02 12:00:00+00', 'private/C0CJ576A18E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'hour', 'all', '2027-01-02 12:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'all', '2027-01-01 14:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2027-01-01 14:00:00+00', 'con_myef9u7w0d4acae11a7303b5f3e4', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2027-01-01 14:00:00+00', 'con_myef9uesbfc5a6c0fbd3633a56ee', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2027-01-01 14:00:00+00', 'private/C0CJ576A18E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2027-01-01 14:00:00+00', 'public/C0413W9R0EC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'all', '2026-12-27 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2026-12-27 00:00:00+00', 'con_myef9u7w0d4acae11a7303b5f3e4', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2026-12-27 00:00:00+00', 'con_myef9uesbfc5a6c0fbd3633a56ee', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2026-12-27 00:00:00+00', 'private/C0CJ576A18E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2026-12-27 00:00:00+00', 'public/C0413W9R0EC', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'all', '2026-12-04 00:00:00+00', '', 3, 0, 1, 5);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2026-12-04 00:00:00+00', 'con_myef9u7w0d4acae11a7303b5f3e4', 2, 0, 1, 3);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'connection', '2026-12-04 00:00:00+00', 'con_myef9uesbfc5a6c0fbd3633a56ee', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2026-12-04 00:00:00+00', 'private/C0CJ576A18E', 1, 0, 0, 2);
INSERT INTO public.ledger_totals VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'onward', 'conversation', '2026-12-04 00:00:00+00', 'public/C0413W9R0EC', 2, 0, 1, 3);
INSERT INTO public.members VALUES ('mem_myef9u4l3d1f57201218eb9db2a5', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0EIZZK5XW6', 'Ben Brook', 'UTC', 'member', false, false, '{T02RVFEBCYZ}', 'active', '2027-01-02 12:53:09.182+00', NULL, 'rly_myefa5ys04e5d0771bf82465b9c3', true, '2027-01-02 13:03:25.175+00', NULL);
INSERT INTO public.members VALUES ('mem_myefa6lm080f71f7562f509c3dca', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U0S9ZC3WFH5', 'Ana Admin', 'UTC', 'member', true, false, '{T02RVFEBCYZ}', 'active', '2027-01-02 13:03:25.351+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.members VALUES ('mem_myefa6qm91a3855c07952605b221', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'U00S0N0FGB7', 'Cy Cole', 'UTC', 'member', false, false, '{T02RVFEBCYZ}', 'active', '2027-01-02 13:03:25.534+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.mention_claims VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'men_myefa5s2b10bf397849cb54ba7ed', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL);
INSERT INTO public.mention_inboxes VALUES ('con_myef9uesbfc5a6c0fbd3633a56ee', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', 'bot', '2027-01-02 13:03:24.39+00', '2027-01-02 13:03:24.39+00', NULL);
INSERT INTO public.mentions VALUES ('men_myefa5s2b10bf397849cb54ba7ed', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0413W9R0EC', '1798895004.195625', NULL, 'U00S0N0FGB7', false, '2027-01-02 13:03:24.195+00', '2027-01-02 13:03:24.567+00', NULL);
INSERT INTO public.mentions VALUES ('men_myefa61b4862950b6c706ee3cce9', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'C0413W9R0EC', '1798895004.531004', NULL, 'U00S0N0FGB7', false, '2027-01-02 13:03:24.531+00', NULL, NULL);
INSERT INTO public.private_reads VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'C0CJ576A18E', '2027-01-02 12:53:10.465+00', NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myef9ukv4cbc45b272d2809de4c2', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'slack_post_message', 'bot', 'sent', 'L5P7ekih_WxBlslG1z1V_9covezNFmB1SXpZIk14jvM', '2027-01-02 12:58:09.874+00', 'C0413W9R0EC', 'C0413W9R0EC/1798894389.848109', NULL, '{"ts": "1798894389.848109", "channel": "C0413W9R0EC"}', 'Sent to #eng with ts 1798894389.848109 (https://acme.slack.com/archives/C0413W9R0EC/p1798894389848109).', NULL, '2027-01-02 12:53:09.775+00', NULL, NULL, true, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myef9uuna8d46b8520f41a6e6838', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'slack_post_message', 'me', 'sent', 'pT7l0GQR_8uodIstVD2MiVzePvTai0SwLyCi--KHkiM', '2027-01-02 12:58:10.333+00', 'C0413W9R0EC', 'C0413W9R0EC/1798894390.331488', NULL, '{"ts": "1798894390.331488", "channel": "C0413W9R0EC"}', 'Sent to #eng with ts 1798894390.331488 (https://acme.slack.com/archives/C0413W9R0EC/p1798894390331488).', NULL, '2027-01-02 12:53:10.323+00', NULL, NULL, true, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myef9vfed157fe93ae1e4a9af640', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'slack_post_message', 'me', 'held', 'MxNA35pyiQDOSKVdlFPcyEeDxlCTOC1iCbslwaiA-9g', '2027-01-04 13:03:10.889+00', NULL, NULL, NULL, NULL, NULL, 'tkt_myef9vfu862cc1be1c09109b41c6', '2027-01-02 13:03:10.874+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myef9xmgd1df065ea69b79b26676', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'ask_on_slack', 'bot', 'sent', 'dz4yz42CoLRDh3YK_ATwaaMPMFRxKGa2pUfhRrvq8wo', '2027-01-03 13:08:13.731+00', 'D0L16I2T22G', NULL, '1798894993.786867', '{"ticket": "tkt_myef9xmr6389a4647ca8fd02068d"}', 'Asked; ticket tkt_myef9xmr6389a4647ca8fd02068d.', 'tkt_myef9xmr6389a4647ca8fd02068d', '2027-01-02 13:03:13.72+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa2e1f6c9cbe8f23f81f7bc23', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'slack_post_message', 'bot', 'sent', 'Oaz6pIJsJw85tnkrN3m7p92jt23chz9gLdLy0wWXs5s', '2027-01-02 13:08:19.956+00', 'C0413W9R0EC', 'C0413W9R0EC/1798894999.913867', NULL, '{"ts": "1798894999.913867", "channel": "C0413W9R0EC"}', 'Sent to #eng with ts 1798894999.913867 (https://acme.slack.com/archives/C0413W9R0EC/p1798894999913867).', NULL, '2027-01-02 13:03:19.897+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa2e295444988f544d3956a21', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'slack_post_message', 'bot', 'sent', '2iWwMZO1_rj1A8G6CWG2Ui6EE6xPSyr5OlbyxHv9zcI', '2027-01-02 13:08:19.957+00', 'C0QA4JQ0ITD', 'C0QA4JQ0ITD/1798894999.930109', NULL, '{"ts": "1798894999.930109", "channel": "C0QA4JQ0ITD"}', 'Sent to #random with ts 1798894999.930109 (https://acme.slack.com/archives/C0QA4JQ0ITD/p1798894999930109).', NULL, '2027-01-02 13:03:19.898+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa2d43eb4f91dfd0bae685dc7', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'slack_post_message', 'bot', 'sent', 'g_l2NVYQDxP2p5TVh2l7DrqhX-QiAIURsP18sY_FICU', '2027-01-02 13:08:19.99+00', NULL, NULL, NULL, '{"parts": "rcp_myefa2e1f6c9cbe8f23f81f7bc23 rcp_myefa2e295444988f544d3956a21"}', 'Sent to 2 of 2 places: #eng (rcp_myefa2e1f6c9cbe8f23f81f7bc23), #random (rcp_myefa2e295444988f544d3956a21).', NULL, '2027-01-02 13:03:19.864+00', NULL, NULL, true, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa2i1b07f0dce62201ad324b8', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'slack_post_message', 'bot', 'sent', 'Pd_4q57mj7tE2f6jscxBjmmOfPuEEY-NO8YwIwlDvE4', '2027-01-02 13:08:20.064+00', 'C0413W9R0EC', NULL, NULL, '{"at": "1798905800019", "channel": "C0413W9R0EC", "scheduled": "Q03AHKRAR5X"}', 'Scheduled for 2027-01-02 16:03 UTC in #eng.', NULL, '2027-01-02 13:03:20.041+00', NULL, NULL, true, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa32n383845e5948d4f3d0315', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'slack_edit_message', 'me', 'held', 'gpeTn-2pJK5LJWoY6jzcaorrJfXcr1TnbA9sWUIvg3Q', '2027-01-04 13:03:20.808+00', NULL, NULL, NULL, NULL, NULL, 'tkt_myefa33cd187bc356511f24711db', '2027-01-02 13:03:20.783+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.receipts VALUES ('rcp_myefa5cx74a90ffd36f9cedebfc5', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'slack_upload_file', 'me', 'held', 'IhX3wOUH8rgXGmjX4Fx_8kxEFVqZBfTqPjv3CgAzd2M', '2027-01-04 13:03:23.748+00', NULL, NULL, NULL, NULL, NULL, 'tkt_myefa5d04cbd1868894c20dee407', '2027-01-02 13:03:23.745+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.relay_runs VALUES ('P-cLAMXQARwbZ2qyb0EhHoTm4RaIw4n586l3RTull2M', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'U0EIZZK5XW6', 'D0L16I2T22G', '1798895005.277004', '{}', 0, '2027-01-02 13:03:25.252+00');
INSERT INTO public.rules VALUES ('rul_myef9uhacb18c6d399166f3c3388', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'deny', 'both', 'channel', 'C0P0W2UKVE0', 'everyone', NULL, NULL, '2027-01-02 12:53:09.646+00');
INSERT INTO public.secrets VALUES ('fingerprint', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNlY3JldHMudmFsdWVfc2VhbGVkL2ZpbmdlcnByaW50In0..TAzP9VcbC-CqBDaz.ujpesO2N__RLfxVj4XqGrRMfRPfAJ0WkExfWGpFPraU6GE-CvV7oUUaTHw.61ylDWX08Uvn8vqGALvMuw');
INSERT INTO public.sessions VALUES ('3oVAfDQ6O_O5VtJRSxz3IsZN0UdO-AkWzeUK9PoUBsI', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myef9u4l3d1f57201218eb9db2a5', '2027-01-09 12:53:09.25+00');
INSERT INTO public.sessions VALUES ('26yksXLtn1Ce2PVRWMLn9h634-NGaLFj7-3mUTLrwVI', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myef9u4l3d1f57201218eb9db2a5', '2027-01-09 13:03:20.398+00');
INSERT INTO public.sessions VALUES ('YKErELIAx1kBl1t1-eAZGqYEJPpcaEcyDayCWbFe7F0', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6lm080f71f7562f509c3dca', '2027-01-09 13:03:25.392+00');
INSERT INTO public.sessions VALUES ('J1sbNW1G-JUN_qDtmWouBPCgktbO6nIEHdyALZvm-fg', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6qm91a3855c07952605b221', '2027-01-09 13:03:25.567+00');
INSERT INTO public.setup_links VALUES ('eIN5y6CQ-bdzWu0oG4aaGxkbInVG2AHW60qAefW2_Jg', 'invite', 'ws_myefa6sd8486c3b0113f1a6cecda', 'globex', '2027-01-16 13:03:25.621+00');
INSERT INTO public.sign_ins VALUES ('3AqjasuDphW-EpjU6WAu578GzWFZGqIgc6gfoNtKUfg', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'XkQwdiOGoTyEBuMm0X4VVOoLkgXzZyyU4OXYUew2YFI', '{"consent": {"level": "send", "state": "the client''s state", "approval": "risky", "clientId": "client_bWlmxdKKmo3xSTDzc0i1ftKeIHBJ2Zsiwm2Pj0rG1DI", "resource": "http://127.0.0.1:38513/w/acme/mcp", "clientName": "Test client", "identities": ["me", "bot"], "redirectUri": "http://127.0.0.1:4321/callback", "codeChallenge": "m_cUbZ6eS_fTZjy70yAjsYn-S1HQoidZVj897f_MQ1I"}}', '2027-01-02 13:13:25.594+00');
INSERT INTO public.slack_tokens VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0/bot', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'bot', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215ZWY5c3ZpNGRjYWJjNWM0YzVkNmY3YmIxZTAvYm90In0..hPq81v-OV9tBPwMV.NqFe8dncvey4aB3n3nZXD5irDbqldWTgDV6H_ohZM13RoQ1CQ-hBDztzfJ0.PTX9q4AIlFfErvalXu_M_A', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWVmOXN2aTRkY2FiYzVjNGM1ZDZmN2JiMWUwL2JvdCJ9..x5s0mG7RFPMgRnNK.3vmvrafSLeXVETEIziiqLJt6IogoTMzpKYuAbNZqVC90ltJOUwCrj7b-I_1MEfyuhxwcmWLalQ.3pkqGHZTKl6gB4AXoMDSgQ', '2027-01-03 00:53:08.05+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,canvases:read,files:read,lists:read,reactions:read,usergroups:read,users:read,users:read.email,chat:write,files:write,im:write,mpim:write,reactions:write,chat:write.public,channels:write.invites,groups:write.invites,pins:write,channels:join,channels:manage,groups:write}', NULL, '45df42cd-cef2-4bbd-896d-fa090850f911', NULL, '2027-01-02 12:53:08.15+00');
INSERT INTO public.slack_tokens VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myef9u4l3d1f57201218eb9db2a5', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myef9u4l3d1f57201218eb9db2a5', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215ZWY5c3ZpNGRjYWJjNWM0YzVkNmY3YmIxZTAvbWVtX215ZWY5dTRsM2QxZjU3MjAxMjE4ZWI5ZGIyYTUifQ..2W3bt63r85NgXoxo.CfJ656ukiapvijTVb_A-Lvs5gtNKvOyN_F-R4q18l79AfQJ1Dyme3qPzps4.sEfULj_vQdCGq4SDVVU7dQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWVmOXN2aTRkY2FiYzVjNGM1ZDZmN2JiMWUwL21lbV9teWVmOXU0bDNkMWY1NzIwMTIxOGViOWRiMmE1In0..wTfxvFm2EbgB5dZU.aMrEe5MgsulPa4xBqpnQy400CYebpXrUeYlLJUstZ6aCaHFLOv84ilKscWP0CF3ZkOcWvsSDKQ.CKt8zoD-NfqLnJCbFSwibQ', '2027-01-03 01:03:25.159+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,canvases:read,files:read,lists:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,emoji:read,chat:write,files:write,im:write,mpim:write,reactions:write,channels:write,groups:write,users.profile:write}', 'send', '3310491c-3abc-48a7-ba98-08ef53b49a8e', NULL, '2027-01-02 13:03:25.16+00');
INSERT INTO public.slack_tokens VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myefa6lm080f71f7562f509c3dca', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6lm080f71f7562f509c3dca', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215ZWY5c3ZpNGRjYWJjNWM0YzVkNmY3YmIxZTAvbWVtX215ZWZhNmxtMDgwZjcxZjc1NjJmNTA5YzNkY2EifQ..wLJCpA1GlFfRHuOt.GXb_d4QOgPA-yD8RWt-1Pzx4eS12fVSackYi0-K3Ww1TabHm_Qt7Lghl7qM.lPKnP4eAYCuXsHF5YEaUvA', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWVmOXN2aTRkY2FiYzVjNGM1ZDZmN2JiMWUwL21lbV9teWVmYTZsbTA4MGY3MWY3NTYyZjUwOWMzZGNhIn0..roE57SlX6o4CT85m.GsRHKxoTxacoHdsHYRtVfOUZdHwqQcDhhxFKnGdScPTwOMfduWBoUQEskFZD9UGWKocCewQ6wA.N8XRyJqrPMUix-QRo7yMjw', '2027-01-03 01:03:25.324+00', '{users:read}', NULL, '90b76c18-4cfb-4417-ade6-6373ff99bb15', NULL, '2027-01-02 13:03:25.38+00');
INSERT INTO public.slack_tokens VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0/mem_myefa6qm91a3855c07952605b221', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'mem_myefa6qm91a3855c07952605b221', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5hY2Nlc3NfdG9rZW5fc2VhbGVkL3dzX215ZWY5c3ZpNGRjYWJjNWM0YzVkNmY3YmIxZTAvbWVtX215ZWZhNnFtOTFhMzg1NWMwNzk1MjYwNWIyMjEifQ..1ilojXH7sY6x59S4.lc7LUDkKaGgLd3GqkBMfI4YTay3n_ySeUgGzwYf7dzqo5mhL3avGbYIn6Q0.h5QpR0keA4VPuZPkQzzZyw', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InNsYWNrX3Rva2Vucy5yZWZyZXNoX3Rva2VuX3NlYWxlZC93c19teWVmOXN2aTRkY2FiYzVjNGM1ZDZmN2JiMWUwL21lbV9teWVmYTZxbTkxYTM4NTVjMDc5NTI2MDViMjIxIn0..PXj-12IfLlLJDGya.0fOeHKr63-g04mvrtgVxEeMvra-2EwJZKpF71uHLgStsq7qmRx23Wyr7P-ifMcYo25ykTOpMRw.Qtz_xZAw-zfuWpcGnlNHVg', '2027-01-03 01:03:25.504+00', '{channels:read,channels:history,groups:read,groups:history,im:read,im:history,mpim:read,mpim:history,canvases:read,files:read,lists:read,reactions:read,usergroups:read,users:read,users:read.email,search:read.public,search:read.private,search:read.im,search:read.mpim,search:read.files,search:read.users,emoji:read,chat:write,files:write,im:write,mpim:write,reactions:write,channels:write,groups:write,users.profile:write}', 'send', 'e20b3bd0-a4a6-48cf-b1d3-eccb3500baa0', NULL, '2027-01-02 13:03:25.543+00');
INSERT INTO public.tickets VALUES ('tkt_myef9vfu862cc1be1c09109b41c6', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWY5dmZ1ODYyY2MxYmUxYzA5MTA5YjQxYzYifQ..pdq1a93xjTsTDdCr._k53gCv-I69pwq2q7-kZ4T038aNU52jx9RZtl0IVHP3LRo0NRngRgTULc_e_BSULN7zX9sDeZZX8hQmIev_wtHJWZ6s1XOa2SojZ-OIcPFFJ0YL6ifToIgQH9js6yvVTNuney79-McyCthyoAPqYWeoz_LjDtd6cklyhxAV3eYLbjZ48RFfqnysQIFcfQ2wzhh3Q1Ju5xe8Qlk9pg5tD-buOuGQRLGYnOcp8XV7DXdyEbRGyzytR_H-5QTAEt9qM0E22sgk1H_nVh_7Vs-H9H5ZdBYeUm7bLGS0bfQ3ignK247SHMTz_73XLCloTNKKZ3EiF5FNkDRG1mOCifF3V2ZAR-D0qJhEU6FeeVAC1Ie7JbZRvuPIrqiZUuDcBX3nv8mCTc2hH4hT1C5BTa6FK--IybyQE0efzvLbBjAgUZwVVvwtLp6QVzjDmGIJXkQbOWj9OwELiK3CX-znA18-ctFfSNz4C91wKkSD-YBohU1xZKDx0JhfPf2qHdONXXVNneottdz7iamkOikH4JOJ0JN--9vHtHPeUMpFKTlBqNwg4uVd7mEsxNzqgHbLNrYXG2WCl_Njea8A-org-GsmZxNSvqE1w6xow3mXtxQhNqKMJGp_6mY8afmWCgqlSjeIXD5j0N8mJ3gXycRV4aDaxODqryE3Qb8jZkyb7uUAU9Zmh9rvtQQUhXMEqD9YnrmMT8QtkiHDs85R4FXuSORjPalWEOPDS1-hUNbJTmtI4EoQOfsdQIuqjNP6HNuNq7U5AqPYdRXkZEex_Mu-FEqhkN0LXwBp3qy2o-vWUWjjrAXnOobjj5a1FpPE8NLwJ9PKWPtlC8pQYGFZTb3Fl2MyWZmCqdOeTNOxLOw9iJU3fXO9bmXyrIYOx0Zy-ma37-UUnitJpveI1pEIRQsjqud7q_-22UYaj8tf2hLGU0ZqNA2xcf23JF3kZJKS3j_IEN580ZwF7mFDhMOFWKZNzS1LjEml8WV-4uyUkzQXWPrWXeaBtrcrJPQ-IOb_-CCp01ouBy3znvg0Ayic48DZS7bl0APUvJuGZ5WfqUIrRbukMa6FdEfcCVZUyK4PYrRWVg8yh2ZXqrx5jbS_YHzrZOAV6Fq12z1oZYUPZDHPNpsHyuHwzx0r0_pugy5iylLbUKJG1IlYszDFd3coi1NsxNhG6KQi9RvS7VpJOH7XYXzssvRO2m-3fJ6LMsk_7dmnyZJ3Xih7MolLjQUW-B7yfJwK_objtShgrGtUu83CSOPq2Dn3SgAUNK4j0yA6djC5K9yKFCO2pGstSnBzrsinnVsvybTPuhemqU3gAJaQ0fFKatgS2OOaDvPgnMD1Bqk1cwAahJDkLuA_14j6JNbkxbGVhfJ2Mvw.6O6BiMk973d935C_vBL-Hw', NULL, '{U0EIZZK5XW6}', NULL, 'rcp_myef9vfed157fe93ae1e4a9af640', 'D0L16I2T22G', '1798894990.943488', '1798894990.943488', false, NULL, NULL, '2027-01-02 13:04:10.889+00', '2027-01-02 13:03:10.891+00', '2027-01-03 13:03:10.889+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myef9uvcfec39bfd9aa701f5e6ed', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'write', 'done', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWY5dXZjZmVjMzliZmQ5YWE3MDFmNWU2ZWQifQ..zUvr7IFsTmVORS2e.icSryVCrXhD6SSRdezAFqsPtpw4NGbCHfcCENMPz06vAuPRys4kJg9HNKNnGek8enNUnxBzjpuIo6CGeD0DNd8EbsI5btWHOmjGgntygXB_7BHcw-t5jXk_n2ontmkjUGYFiA6FJvAYhXDXzAPQkjRcvYUnwJm9SUGW2Kn9bkow4H22f9n2qw-OVHoUmf3O8rqWYtCzG3iKbayRflTPyUnVPPkIyEVxlDv7RzId1eBCJ9hZWSI7IoM29nKOEIimd9of_y6PV7VFV8QE96MUSgLqvvlZEZWf8uz9zMGPV7v91I387-MRd0on_ExYbwEIsDLwbVR0M7lWaJJ60SA1seOp1WqAprCOSYDvAJRv3Z6o9rvbfph6sabbLae-IZ60tllbv4Ik0fabwbXv5k2mNotwLENVK8vtFW7Im_5fM_TAaRN97pve_e8VCyeQKwFMwwHiQnCldlZL-s3CPg2gaxR_n5cJpFPKziKMX4MXt4vKfyC4v9Uq5BK1sm1uECY-XaOm7UzWzEhg-QtxNnqvm62DAv1Ry08myoQZJUJUv-Xp_g0XKBnJ0M-0rVCKWPU4XxeLCeDe2fh50B0WnrTsTqdE0GY3K6VxZNgPhzvZiL80pfOlWL_J30x441DwAQrCIwzgpmdmIAfuOVJxCLlK9OhB7DcTMdupQ5SL6PKJ--OICVIB83dze1EKuffRGf-8dU8Te4Nn9f6Bh73qJAkevX3fmUlQVE8ZtSSkITv6Zj_qnVC1g2KszRql4wQ-1oNbDmVTM1PwLHLwPk_tApqYutIrnO-kcpOnyuDE7LPUbADARovE97imOuYlaIT7GRBBGvnvxStNT88iPng1EmfP547C-d1dxwvKhM3d4Mflbp4_AyJf3zGyPT8l-wUaRMfYUX-bQ80rKKuEZQRsHNbbIspr0b8hbh0X2bYxarWb5l-zvMJGhWAptiLwRmA4VMdVy-OtXCmwr0aVqb9b4mehIndzAXhVtvVE1WflLqjfOopJ_jptFqpAiRKn2k7vkOA9GyeMKqu8OMiapMpCne6b8Xp0WJSkmbDH415aKsE1uuKT4mhRhhq9POW2fCgrJ_mgAYzdTjLN0JlkNqP2P08BlqC3od7PZIXtoF7yZG6fheM-w3ATSxg0YpSf_eIS-D4CryrFMdGtIs4L6ZnlhBRyc1RwJE2lawJBz8Hw.iPL-Yto81gkndwySuw50kA', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMucmVzdWx0X3NlYWxlZC90a3RfbXllZjl1dmNmZWMzOWJmZDlhYTcwMWY1ZTZlZCJ9..GlDuOfVJJ5XF8VS2.1O2rTlsGN_pRgc21Mnwppjts0wQVdusfkhEaOdL-YyCfJVZXBJVuvuALuWnU-MrtnfhS6HoxcVwiSRBuo6_wIYUV9BkmvGDYedZiZ5KVJxDXXSqnfYVki2a-90_t3pfxQ3wEqYGaKBMZ-qDE9pIroChGlLtMUCqA4W3qlE2_WMLFXXL6Vf00Bn8WWvFtygVBKzQWSrhqhVRiOC1dBcRHnrf2wY7Ryy9-D13k4nClbWy-oTcDzcPktyIwxFvP6Hd8QTnVdM-NSAaLfzSYCjhRoTDhXPQyQ7qptofYkM8uPicfjHo13o1QduBMLdUl025l1akhOm53bwrqzOw-.3_v55WDK4xG1bjf8f9CJig', '{U0EIZZK5XW6}', 'U0EIZZK5XW6', 'rcp_myef9uuna8d46b8520f41a6e6838', 'D0L16I2T22G', '1798894390.199109', '1798894390.199109', false, NULL, NULL, '2027-01-02 12:54:10.152+00', '2027-01-02 12:53:10.159+00', '2027-01-03 12:53:10.152+00', '2027-01-02 12:53:10.351+00', NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myef9xmr6389a4647ca8fd02068d', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9u7w0d4acae11a7303b5f3e4', 'mem_myef9u4l3d1f57201218eb9db2a5', 'question', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWY5eG1yNjM4OWE0NjQ3Y2E4ZmQwMjA2OGQifQ..zYAWeJnxZ6dgAKmc.mogkQs8Qf-Pi00-cymxOJLA57xEdZE92gXc0nq2-2Sf_6he69zbNSapui9XQyc0eEpI8zhM73vEaeLSna-orA1pqMDtYeEpZPxiHX9utRvLFt3sunyOy0JQ2rd5it4_t4AT7HcNMDig4ivOUwU3BvBRkuAe0LUB2pGKus4Fj07I.Sr5jwNSrBfDZ4Um36RU91Q', NULL, '{U0EIZZK5XW6}', NULL, 'rcp_myef9xmgd1df065ea69b79b26676', 'D0L16I2T22G', '1798894993.786867', '1798894993.786867', true, NULL, '2027-01-02 13:03:13.731+00', '2027-01-03 01:03:13.731+00', '2027-01-02 13:03:13.732+00', '2027-01-03 13:03:13.731+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myef9zw0d582b116005e3491b218', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'watch', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWY5encwZDU4MmIxMTYwMDVlMzQ5MWIyMTgifQ..qzDAbcGGXz0MNvMv.BxM.7hlylac89Y9MndsN5w82Xg', NULL, '{}', NULL, NULL, 'C0413W9R0EC', '1798894389.848109', '1798894389.848109', false, NULL, '2027-01-02 13:03:16.656+00', NULL, '2027-01-02 13:03:16.664+00', '2027-01-03 13:03:16.656+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myefa28p80144c0cefe7908f916f', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myef9uesbfc5a6c0fbd3633a56ee', NULL, 'upload', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWZhMjhwODAxNDRjMGNlZmU3OTA4ZjkxNmYifQ..Xeh6yqpu-cjpKv4Y.NDmCwPnidFsB9phGUtQt6t3lhCVAElMp8pU3SKFGTQAthUxOF8UT24K4LcgLpUL7jNZMJsGeuhtFTgH0k-JESEzeTeiPMp3BnLrXSDdqEWoVxyPmpdz1d2lVkglFNkXmfbhCa0gYuTdlLcJFAfksNLIUujRGht88XUuPMKtk7dx-UR6eANwnJZzmqvg1AQgyMGP191MOGLTlnfxypa11XJw.06AzAvLScnfdsCq0NZx-lw', NULL, '{}', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, '2027-01-02 13:03:19.733+00', '2027-01-02 13:13:19.705+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myefa33cd187bc356511f24711db', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWZhMzNjZDE4N2JjMzU2NTExZjI0NzExZGIifQ..FOqL-SMIHOtu4JLW.vr_UpkaU8TKrBAZZ4mAO8UIrtwl2sHE8mHL41s6z-gFSUicSE9aEkNLFzwqfEBbFfv3ShvPkSsf4OUjLOI2V0TjBwm68VCplvkTZlfMNXBOZkuGIj4ihcTsy9R3AoxjLqAeQActcgWAR_9VL8-30tOrYnFcnOHglHdjiTA5T7QKMP8LtDauu9gAKjCSHDz0zKGkz7KGgJLcEWBrIH2gjylZzvJN_wvWqMooGiH9nWJX7qj4nOxqOy8xLqeqciJ1kqE0-z-vhw-z37zzB3cGRd2C1YAd8jDqXu1wBAwhn5PBe_eUPSw7Z0F7NyCbk6ikzwIr_A8kgl2v2jYk1g7K-VO-ZaogOrxFCBiVzVmkinsDCC2IFM40mew2y0YRyRN2nN28l2lcl_wMZisDtAYTKrhEIpbfV_Zz9x79Y875wwKXKKzm-Dd4UWsoohaDeqRVyy8oL28SEeRfKn_kbJxSwwmKyFRatC3UHNZ_w2cs6MDvsI3wZIf6ShSsoCi0bAnK9RCR5iT82a5-THk0xgvNdDUHfjv8GusgtI9SJg4wvPrHmBUu3oIQ-4V83VILw6u8lQ1PdloVlIwN-CY8Y6_99cmfm1LMmBj_wF7Af2SNRPmNAmwpGrwU-3JgZtKro4wm5XXEs97BEz5oAA_ZI2GVOvyu0kKSvm3OP-HEJqdpO_V7vL0TVN6iYpXflzP5zYV2W0QS0-fSALy4RQxBaSGq-LS9TV_vU3rh0yliKEpNj78Nl3n5UsV5iXYeF9FQfxtRB2ld_b109h4Z4ACEZpQx-gFbwc--G-yyf97vOTnKV9kA1nD9ggCiIeoMMqEXNpdCWM09EwSmJCxYFfABYgvQrWnLug64ktwLu2XVFuymnIYhGSVClK35HDMQPmzn83EKMNeFfnpvaphZoXllVAW5YLNjc8s0AjHugmVvE9k-NWlBDa97Pb6BQGwQYvrarB6gRBTgvDzxzTc5VsYGbFgAKSGo1fJv8DQiZJn33EtwO3ASpjgE2lR9DT2XupnVB-82PgFkX3s2WfdGcHalRozbXZ4vcfGAt0XJ5bxgPBRvcQ49MK7_DkG6Mf4-QROBCjSCuMfu_x40p2fuMNx-5jJtqnE3oG24D2Q4SLEA4G62ZnzybzDNPlks2wRuZ1_AN4__umLOXUpYx84XdHTg1mmb6a9egWa68JF5qw4qtcLmVOsOIwvztx7D9pdwadlXPhi1CJxDWQQetFUusaQ-92R48ya-Rl-lI6js9uMwQGpCLGGwPmWN7GXWvhD4UdCCkBBxOvWUbZj11o5cyl7cSpzhXKdC2fsSOuu1Vo02FE_zp1_KH4tuGY7kMnar59rnWvUncj85z2CcXG89c98sWnjlaZz4DKvOUG4tdftahmL10qm6MiuO0A2BvyFzph4Fm6v8aErrgbtOy7MZpohnY8euV9Xt6emZc8br3A-sqohqqq6HI0PFCxwHMes2E7YqH8McE5b7k7_pP3W-JhjP6XFDxWynnK0NY8eEhb31aj3UbZGr0_RIfJufhkoJ2gbU3rSroiwsKZYYytElBAoCukTsva67SuAL8RAkm7NgysIjm97j3gJIEACzeNa_BUUifGLYaC0iW-LjzC3TdyJpuc2-ad0C9Dqf4N67vn36yctqe.TgYNefR_xyxU4cwRvHdHLw', NULL, '{U0EIZZK5XW6}', NULL, 'rcp_myefa32n383845e5948d4f3d0315', 'D0L16I2T22G', '1798895000.894246', '1798895000.894246', false, NULL, NULL, '2027-01-02 13:04:20.808+00', '2027-01-02 13:03:20.823+00', '2027-01-03 13:03:20.808+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myefa58j1dcbb78b77667857c278', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'upload', 'done', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWZhNThqMWRjYmI3OGI3NzY2Nzg1N2MyNzgifQ..aV5i7giZ2ZIGVBfn.T5sn1GKEqDOZ-GdMOISZV6lH53LIt8xS7aGu4oZ9l-Uk8sAPa45EQLVeB2HXo1dXrkXPe3Pz09pqhmunfoycMBO7TMmPYzHZBQ9GK6xz_ZwU35kubZZDYpgLZpcS5tKu5pnl-T_KEYW1oWcG27Bk_qbsEq_IurXKPqSL903rEJA0T5h7k-_wwjlKhRnXxpZh0A_c43le6Zp8_i2ZfCI.zP30O5VjIqSTuAugWWmriQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMucmVzdWx0X3NlYWxlZC90a3RfbXllZmE1OGoxZGNiYjc4Yjc3NjY3ODU3YzI3OCJ9..akYj5JlknzUOKJoB.CFE.UqYdxCjWPbyPpdZ8HpLD3Q', '{}', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, '2027-01-02 13:03:23.593+00', '2027-01-02 13:13:23.587+00', '2027-01-02 13:03:23.698+00', NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myefa5d04cbd1868894c20dee407', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'write', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWZhNWQwNGNiZDE4Njg4OTRjMjBkZWU0MDcifQ..9jsuSwCtb1suRHR3.Ahz5S92Y1IyqaoqzAQrHRZT0OnixLoG9OQRP2U5xIqVxAPwf4g-bd4exZGeR7_9yJT1bNjYW93gR4BJQ-idP3n5H0KT2TfYajV9bbAkIIHkZ-F6FyIO02wOuLdNbEY1480deSxLENiaoaz-Bhx83DX28gExwjN2oXbpAuBXitqKyD1MXoAqd7D9sFJHe96vC0GB7HnfXps5fCH0Upoq4G-2Ljr_vjD3gvCho1xPHZ8Rmuo3xwsM7kcxzEwKdUlxlTSvRjoOICrmIUMLYD-telSC5zXJsOX9xY4oheMnV0cc5gRmceM7QnVKGtxJQNxOwC0_oPbn43FODpqtwbrSBMAnI-HCoFVBrAuXgBP-AH97VfKKg3DJ0JK0Jmg0ovKrP9oDqN6agrgvy7n3khfPPagPUWB23z0uBWAQOWt8i77A47-5dV1nk7nvJHjZjsUfjiFcJ0mE-JvomBC4mbhCYVONJXZawT9kiW8sVVE-unZIffX6iTYeChDe-So7pQA-E9B03RGPnytbqvKYfSE_nYuRD435ypx6T-8vj_9xDOQuKBpQxovoNlqqJOHXtzXjxyqJDwuBpybJeU34fpJiJbuSGUQsG1COHrtI2qFV5w9UWFUMcoGQRao6nGulnP8iqOZBvuRtF5Q7g0BXtb-qpiXX0lUSwFDRmVwDGCk_wrexYpx4mDrbeKansVTqUIy0ABS2hQpIGHSwoKb7CKKS_P5vZNZvbpUP2d1LTZfiietzbbR6p7VpL_qz8D5Nl0Xml2j2FzXMhPGFaANb799qFx22R5GXI7YTQU3weoq6g25KGrJqLERuY92l6GayAjbjCHZo0zOSsbW8Z4QPkLX26wPDxIhLljtVVxiojQiJka9Fezev-rW_Zn5K-kQKkR4HEgFW1n3PeYTugvZBmwu1-gNHD9lPjc7EE_d3GLT-BCtArWcJsuMjpDQ2Ms04k68XDvZDO6pehnkBMs3x33mPrSUvn9Mjyl87kSool1M61EIECdthjNlpKWB4X0KV0qa_q15_W2YTN09CWesahgJG-JGSUlW8RtZlvTw9b8Y7ZdL5oi7R1nhsdGm1vXRU-IE6403APhPdi_CHRBx0rFVQ5QPnZmir5VNmE9d78auWAexhOHex19soONahtuPs7LO5NMQ8WgsaqKPeIfxyIVou74e1vGRqNMkJwVF9LDg0JYt9XXT-V2ikr2zGGKz4jh1lxH0Nb2F6idRyM8p51TyM.XUgClZlxENpDdEaQPsTCYQ', NULL, '{U0EIZZK5XW6}', NULL, 'rcp_myefa5cx74a90ffd36f9cedebfc5', 'D0L16I2T22G', '1798895003.792625', '1798895003.792625', false, NULL, NULL, '2027-01-02 13:04:23.748+00', '2027-01-02 13:03:23.755+00', '2027-01-03 13:03:23.748+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.tickets VALUES ('tkt_myefa5mp69072e3340ed19d60822', 'ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'con_myefa2tqc5616369a848cb383b60', 'mem_myef9u4l3d1f57201218eb9db2a5', 'catch-up', 'waiting', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6InRpY2tldHMuY29udGVudF9zZWFsZWQvdGt0X215ZWZhNW1wNjkwNzJlMzM0MGVkMTlkNjA4MjIifQ..eIGUrqyeIuCZvREx.jB_02mEnbBcAJ8vkhmAlpg-WbhJ1VvqHbw_M4TuIjjFYdxgegueYfQ7AkxOmbQrZ8OAVRJiwRZcWohCWChejHnJI9SLgv3_tu5agJowkCmvP2z0Y15W5Lr7xO8RHEgNJo9-Re8RjOyAJyMpNGFbJe1H8CifhHP_l-hzzm06IobvhN6kiZ60vxZjxBIzqcugtfzCuilf5pu_idonadr0WCpeaeKS6M6bQaGLqwEuPXNaoN9GvzXPZr6_NaOietEPsHlkkAv_IyoKmqWUb5SF_moRerT6EByjmgdfU8tAPQ6qJPAFgBsaH7TGBr47QuICBT9tXIsxU0H1Df7ydCJwWtB3aWJCtPrcEUbPb49JDsIHiMSWdFEjFeNALU94tcvSbqh2szBPAVSGU8tUKBcnEWaN8c2qu_eleZf0f4NleMKkIGXiyT666ejHBd93dh9FnzMqaQSJ6IcFukW1t_umfAYNyeJqh6XlOYjV3-6yXRAYcrEebk88buI93_HCu0wPHlEvgTDjcWLHvlwK5JgQo3Ui2KlMZNHVc_rcFPSx8loB9J3MEj1cECl81Meicn2utRrdhvZ5EgTxFEMKOzcZ7CrrlrP-EvSq4m3zvkr-eRMne9rMGMeyO6V_CSdW2RTcU7-hqkd1PjaxYg3DIatKBlOTq8xM43VVO1C0E1dW_z58hm6UN7Db_i-N5Wo8mKFu48SD6Nxg_pTVSHOATSxr43TiJnlu_OvSQ5hBVr1HCeSYmWRUu8AXRw0gBbyDVJsDgRtVww6Pn-P1QlH1CdQncjWgs7pX5I0pPz_dq.GShyGPVm1Uy54of9egkVjw', NULL, '{}', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, '2027-01-02 13:03:24.113+00', '2027-01-03 13:03:24.097+00', NULL, NULL, 0, 0, false, NULL);
INSERT INTO public.workspaces VALUES ('ws_myef9svi4dcabc5c4c5d6f7bb1e0', 'acme', 'acme', 'T02RVFEBCYZ', NULL, false, 'https://acme.slack.com/', 'A0B9WQAUDT1', '3132708492140.8640625578740', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXllZjlzdmk0ZGNhYmM1YzRjNWQ2ZjdiYjFlMCJ9..uSWFDQ60oRjQtGUQ.pp0h7z4Y6_Z7c7BN_vxIGH5tTfTa1epiKtpHZ2qSnwI.w5Znj_2omNyi6lmgAKiuYQ', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuc2lnbmluZ19zZWNyZXRfc2VhbGVkL3dzX215ZWY5c3ZpNGRjYWJjNWM0YzVkNmY3YmIxZTAifQ..A5XtT6FTUsuuCJiT.07WNpQvHk-0fo2QmC7uYeNOAsnDtMqEhCFJoircFgFo.bQGqFJYcTrDoIQkqwmoWlQ', NULL, false, false, true, 'http', NULL, '2027-01-02 12:53:09.91+00', 'U0JRY17DEN3', '2027-01-02 12:53:08.273+00', false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-02 12:53:07.635+00', 2, NULL, 'rly_myefa5ys04e5d0771bf82465b9c3');
INSERT INTO public.workspaces VALUES ('ws_myefa6sd8486c3b0113f1a6cecda', 'globex', 'globex', NULL, NULL, false, NULL, NULL, '1328956940940.4994073481154', 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuY2xpZW50X3NlY3JldF9zZWFsZWQvd3NfbXllZmE2c2Q4NDg2YzNiMDExM2YxYTZjZWNkYSJ9..uj1Pjd1LPH2o5Xcu.vJWG_TujdjOXV3Iy3ftKYGSF40xL8FKsrSY5xyAV_0k.1RQodTgCRqDw2i7uxD9ujg', NULL, 'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwia2lkIjoiNzkySHFhS0siLCJwbGFjZSI6IndvcmtzcGFjZXMuYXBwX3Rva2VuX3NlYWxlZC93c19teWVmYTZzZDg0ODZjM2IwMTEzZjFhNmNlY2RhIn0..648j2WoZT9hGm-1X.6ikOdWKsYN6xB8sv5hRqQ1vgtA6Zt5RdIfTLUm3Gtlk_lsbNPhNTt1sK_-Gqm8J6TI3o0VezYRyvrbzmgzxFQtWZWw-eSetCYyf5OellL6SI9PGZhRl3ukQU6FdVQ5lqsg.Qb_gqPF0GOwrvIWeeYvk2w', false, false, false, 'socket', NULL, NULL, NULL, NULL, false, '{"guests": false, "paused": false, "clients": [], "maxLevel": "everything", "disabledTools": [], "retentionDays": 90, "loosestApproval": "never"}', '2027-01-02 13:03:25.599+00', 2, NULL, NULL);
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
ALTER TABLE ONLY public.fingerprints
    ADD CONSTRAINT fingerprints_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.ledger_outbox
    ADD CONSTRAINT ledger_outbox_changed_at_ledger_id_version_pk PRIMARY KEY (changed_at, ledger_id, version);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_readers
    ADD CONSTRAINT ledger_readers_workspace_id_conversation_connection_id_pk PRIMARY KEY (workspace_id, conversation, connection_id);
ALTER TABLE ONLY public.ledger_stream
    ADD CONSTRAINT ledger_stream_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_totals
    ADD CONSTRAINT ledger_totals_key PRIMARY KEY (workspace_id, reach, facet, since, key);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mention_claims
    ADD CONSTRAINT mention_claims_mention_id_inbox_id_pk PRIMARY KEY (mention_id, inbox_id);
ALTER TABLE ONLY public.mention_inboxes
    ADD CONSTRAINT mention_inboxes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mentions
    ADD CONSTRAINT mentions_message UNIQUE (workspace_id, conversation, ts);
ALTER TABLE ONLY public.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_connection_id_conversation_pk PRIMARY KEY (connection_id, conversation);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.relay_runs
    ADD CONSTRAINT relay_runs_pkey PRIMARY KEY (id);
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
CREATE INDEX fingerprints_connection ON public.fingerprints USING btree (connection_id, at);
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
CREATE INDEX mention_inboxes_workspace ON public.mention_inboxes USING btree (workspace_id);
CREATE INDEX receipts_connection ON public.receipts USING btree (connection_id, at);
CREATE UNIQUE INDEX receipts_key ON public.receipts USING btree (connection_id, key_hash) WHERE ((fingerprint IS NOT NULL) AND (key_hash IS NOT NULL));
CREATE UNIQUE INDEX receipts_once ON public.receipts USING btree (connection_id, fingerprint) WHERE (fingerprint IS NOT NULL);
CREATE INDEX receipts_scheduled ON public.receipts USING btree (workspace_id) WHERE ((undo ->> 'scheduled'::text) IS NOT NULL);
CREATE INDEX receipts_subject ON public.receipts USING btree (workspace_id, subject);
CREATE INDEX relay_runs_thread ON public.relay_runs USING btree (workspace_id, conversation, thread_ts);
CREATE INDEX rules_workspace ON public.rules USING btree (workspace_id);
CREATE INDEX sessions_member ON public.sessions USING btree (member_id);
CREATE INDEX setup_links_workspace ON public.setup_links USING btree (workspace_id);
CREATE INDEX slack_tokens_workspace ON public.slack_tokens USING btree (workspace_id);
CREATE INDEX tickets_connection ON public.tickets USING btree (connection_id, created_at);
CREATE INDEX tickets_conversation ON public.tickets USING btree (workspace_id, conversation);
CREATE INDEX tickets_member ON public.tickets USING btree (workspace_id, member_id, created_at);
CREATE TRIGGER ledger_inserted AFTER INSERT ON public.ledger FOR EACH ROW EXECUTE FUNCTION public.ledger_to_outbox();
CREATE TRIGGER ledger_updated AFTER UPDATE ON public.ledger FOR EACH ROW WHEN ((old.version <> new.version)) EXECUTE FUNCTION public.ledger_to_outbox();
CREATE TRIGGER ledger_version BEFORE UPDATE ON public.ledger FOR EACH ROW WHEN ((old.* IS DISTINCT FROM new.*)) EXECUTE FUNCTION public.ledger_next_version();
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
ALTER TABLE ONLY public.fingerprints
    ADD CONSTRAINT fingerprints_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.fingerprints
    ADD CONSTRAINT fingerprints_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.mention_claims
    ADD CONSTRAINT mention_claims_inbox_id_mention_inboxes_id_fk FOREIGN KEY (inbox_id) REFERENCES public.mention_inboxes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mention_claims
    ADD CONSTRAINT mention_claims_mention_id_mentions_id_fk FOREIGN KEY (mention_id) REFERENCES public.mentions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mention_claims
    ADD CONSTRAINT mention_claims_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mention_inboxes
    ADD CONSTRAINT mention_inboxes_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mention_inboxes
    ADD CONSTRAINT mention_inboxes_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mentions
    ADD CONSTRAINT mentions_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.private_reads
    ADD CONSTRAINT private_reads_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.relay_runs
    ADD CONSTRAINT relay_runs_connection_id_connections_id_fk FOREIGN KEY (connection_id) REFERENCES public.connections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.relay_runs
    ADD CONSTRAINT relay_runs_workspace_id_workspaces_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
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
