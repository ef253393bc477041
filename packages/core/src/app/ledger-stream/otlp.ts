import { ExportResultCode, millisToHrTime, parseKeyPairsIntoRecord } from "@opentelemetry/core";
import { OTLPExporterError } from "@opentelemetry/otlp-exporter-base";
import { convertLegacyHttpOptions, createOtlpHttpExportDelegate } from "@opentelemetry/otlp-exporter-base/node-http";
import { JsonLogsSerializer, LogsExporterMetricsHelper, ProtobufLogsSerializer } from "@opentelemetry/otlp-transformer";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import type { ReadableLogRecord } from "@opentelemetry/sdk-logs";
import type { Sink, StreamRecord } from "./records.ts";

/** The exporter reads every other `OTEL_*` setting itself. */
export interface OtlpSettings {
  protocol: "http/protobuf" | "http/json";
  /** As `name=value,name=value`. */
  headers?: string;
}

const SCOPE = { name: "belay.ledger" };
const INFO = 9;

const ENCODINGS = {
  "http/json": { type: "application/json", serializer: JsonLogsSerializer },
  "http/protobuf": { type: "application/x-protobuf", serializer: ProtobufLogsSerializer },
};

/**
 * It assembles an exporter from OpenTelemetry's parts. The SDK's processors drop what fails, and its ready-made
 * exporters report a partial success as a whole one.
 */
export function otlpSink({ protocol, headers }: OtlpSettings): Sink {
  const { type, serializer } = ENCODINGS[protocol];
  // The exporter reads a response and calls back in the same tick, so this cannot be another request's.
  let rejected = 0;
  const exporter = createOtlpHttpExportDelegate(
    convertLegacyHttpOptions({ headers: parseKeyPairsIntoRecord(headers) }, "LOGS", "v1/logs", {
      "Content-Type": type,
    }),
    {
      serializeRequest: serializer.serializeRequest,
      deserializeResponse(data) {
        const response = serializer.deserializeResponse(data);
        // JSON gives the number as text.
        rejected = Number(response.partialSuccess?.rejectedLogRecords ?? 0);
        return response;
      },
    },
    "otlp_http_log_exporter",
    LogsExporterMetricsHelper,
    undefined,
  );
  const resource = defaultResource()
    .merge(resourceFromAttributes({ "service.name": "belay" }))
    .merge(detectResources({ detectors: [envDetector] }));

  const logOf = (record: StreamRecord): ReadableLogRecord => ({
    resource,
    instrumentationScope: SCOPE,
    hrTime: millisToHrTime(Date.parse(record.changedAt)),
    hrTimeObserved: millisToHrTime(Date.now()),
    severityNumber: INFO,
    severityText: "INFO",
    body: JSON.stringify(record),
    attributes: {
      "log.record.uid": `${record.id}/${record.version}`,
      "belay.ledger.id": record.id,
      "belay.ledger.version": record.version,
      "belay.workspace": record.workspace,
      "belay.tool": record.tool,
      "belay.outcome": record.outcome,
    },
    droppedAttributesCount: 0,
  });

  return (records) =>
    new Promise((resolve, reject) => {
      exporter.export(records.map(logOf), ({ code, error }) => {
        if (code === ExportResultCode.SUCCESS) resolve(rejected > 0 ? { status: 200, rejected } : undefined);
        // The exporter gives a status only if OTLP says not to retry it.
        else if (error instanceof OTLPExporterError && error.code) resolve({ status: error.code });
        else reject(error);
        rejected = 0;
      });
    });
}
