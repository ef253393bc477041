import { ExportResultCode, millisToHrTime, parseKeyPairsIntoRecord } from "@opentelemetry/core";
import { OTLPLogExporter as JsonExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufExporter } from "@opentelemetry/exporter-logs-otlp-proto";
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

/** It calls the exporter directly: the SDK's processors drop what fails, and do not say so. */
export function otlpSink({ protocol, headers }: OtlpSettings): Sink {
  const Exporter = protocol === "http/json" ? JsonExporter : ProtobufExporter;
  const exporter = new Exporter({ headers: parseKeyPairsIntoRecord(headers) });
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
      exporter.export(records.map(logOf), ({ code, error }) =>
        code === ExportResultCode.SUCCESS ? resolve() : reject(error),
      );
    });
}
