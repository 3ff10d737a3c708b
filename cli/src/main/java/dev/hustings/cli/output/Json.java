package dev.hustings.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.network.Network;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.replay.Trace;
import dev.hustings.topology.Served;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON form of results. Scripts rely on these keys. */
public final class Json {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private Json() {}

    public static String write(Map<String, Object> keys) {
        var text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(keys, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Loading Jackson's data binding takes a sixth of a small run, so it is left for the values that need it. */
    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (var entry : map.entrySet()) {
                json.writeFieldName(String.valueOf(entry.getKey()));
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof String || value instanceof Number || value instanceof Boolean) {
            json.writeObject(value);
        } else {
            Binding.MAPPER.writeValue(json, value);
        }
    }

    private static final class Binding {
        static final JsonMapper MAPPER = new JsonMapper();
    }

    /** The keys that every result begins with. */
    public static Map<String, Object> heading(Object outcome, Network<?> network) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("outcome", outcome.toString());
        keys.put("algorithm", network.algorithm().name());
        keys.put("topology", network.topology().toString());
        keys.put("seed", network.seed());
        return keys;
    }

    public static Map<String, Object> of(Outcome<?> outcome) {
        Map<String, Object> keys = heading(outcome.status(), outcome.network());
        keys.put("processors", outcome.network().topology().size());
        Topology layout = outcome.network().layout();
        if (layout instanceof Served served) {
            keys.put("servers", served.servers());
        }
        keys.put("links", layout.linkCount());
        keys.put("deadLinks", outcome.deadLinks());
        keys.putAll(outcome.result().facts());
        Traffic traffic = outcome.traffic();
        keys.put("messages", traffic.messages());
        outcome.bound().ifPresent(bound -> keys.put("bound", bound));
        keys.put("byType", traffic.byType());
        keys.put("declarations", traffic.declarations());
        keys.put("heartbeats", traffic.heartbeats());
        keys.put("failedSends", traffic.failedSends());
        keys.put("duplicated", traffic.duplicated());
        keys.put("delivered", traffic.delivered());
        keys.put("lost", traffic.lost());
        keys.put("held", traffic.held());
        keys.put("inFlight", traffic.inFlight());
        keys.put("maxPerProcessor", traffic.maxPerProcessor());
        keys.put("millis", millis(outcome.elapsed()));
        Diagnosis diagnosis = outcome.diagnosis();
        diagnosis.violation().ifPresent(violation -> keys.put("violation", violation));
        keys.put("details", diagnosis.details());
        keys.put("brokenAssumptions", diagnosis.brokenAssumptions());
        return keys;
    }

    /** A counterexample: its outcome, with its ids and steps. */
    public static Map<String, Object> of(Outcome<?> outcome, Trace<?> trace) {
        Map<String, Object> keys = of(outcome);
        keys.put("ids", trace.setup().lineup().ids().toArray());
        keys.put("steps", trace.lines().stream().map(String::strip).toList());
        return keys;
    }

    public static BigDecimal millis(Duration time) {
        return BigDecimal.valueOf(time.toNanos() / 1000, 3);
    }
}
