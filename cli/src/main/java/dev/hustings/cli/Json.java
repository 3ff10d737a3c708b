package dev.hustings.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.network.Network;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.replay.Trace;
import dev.hustings.topology.Served;
import dev.hustings.topology.Topology;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The JSON form of results. Scripts rely on these keys. */
final class Json {
    private Json() {}

    static String write(Map<String, Object> keys) {
        try {
            return JsonMapper.builder()
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .build()
                    .writeValueAsString(keys);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The keys that every result begins with. */
    static Map<String, Object> heading(Object outcome, Network<?> network) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("outcome", outcome.toString());
        keys.put("algorithm", network.algorithm().name());
        keys.put("topology", network.topology().toString());
        keys.put("seed", network.seed());
        return keys;
    }

    static Map<String, Object> of(Outcome<?> outcome) {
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
    static Map<String, Object> of(Outcome<?> outcome, Trace<?> trace) {
        Map<String, Object> keys = of(outcome);
        keys.put("ids", trace.setup().lineup().ids().toArray());
        keys.put("steps", trace.lines().stream().map(String::strip).toList());
        return keys;
    }

    static BigDecimal millis(Duration time) {
        return BigDecimal.valueOf(time.toNanos() / 1000, 3);
    }
}
