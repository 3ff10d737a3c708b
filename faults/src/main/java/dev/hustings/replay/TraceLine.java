package dev.hustings.replay;

import static dev.hustings.replay.JsonLines.required;
import static java.util.Objects.requireNonNullElse;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.engine.Ending;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.replay.TraceFormat.Lot;
import dev.hustings.trace.Entry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line of a trace file after its header, as read: a step, a fault or the end. Its keys may come in any order. */
final class TraceLine {
    private static final Map<String, Entry.Cause> CAUSES =
            Stream.of(Entry.Cause.values()).collect(Collectors.toMap(Names::of, cause -> cause));

    private long nanos;

    private @Nullable Integer position;
    private @Nullable String cause;
    private int port = -1;
    private String subject = "";
    private List<Integer> choices = List.of();
    private List<Entry.Send> sends = List.of();
    private List<String> outputs = List.of();

    private @Nullable String fault;
    private Optional<FaultKind> kind = Optional.empty();

    private @Nullable String end;
    private long steps;
    private String note = "";
    private long held;
    private List<String> leftovers = List.of();
    private List<String> unused = List.of();

    /** Reads the line that {@code json} has entered. */
    TraceLine(JsonLines json) throws IOException {
        while (json.nextKey()) {
            switch (json.key()) {
                case "nanos" -> nanos = json.number();
                case "at" -> position = json.integer();
                case "on" -> cause = json.text();
                case "port" -> port = json.integer();
                case "what" -> subject = json.text();
                case "choices" -> choices = json.list(json::integer);
                case "sends" -> sends = json.list(() -> readSend(json));
                case "outputs" -> outputs = json.list(json::text);
                case "fault" -> fault = json.text();
                case "kind" -> kind = Optional.of(Names.find("kind of fault", json.text(), FaultKind.class));
                case "end" -> end = json.text();
                case "steps" -> steps = json.number();
                case "note" -> note = json.text();
                case "held" -> held = json.number();
                case "leftovers" -> leftovers = json.list(json::text);
                case "unused" -> unused = json.list(json::text);
                // A replay works these out afresh.
                case "state", "outcome" -> json.skip();
                default -> throw json.unknownKey();
            }
        }
    }

    boolean isEnd() {
        return end != null;
    }

    /** The step or the fault. */
    Entry entry() {
        if (fault != null) {
            return new Entry.Injected(nanos, fault, kind);
        }
        int at = required("at", position);
        String on = required("on", cause);
        Entry.Cause exact = CAUSES.get(on);
        Entry.Cause found = exact != null ? exact : Names.find("kind of step", on, Entry.Cause.class);
        return new Entry.Step(nanos, at, found, port, subject, choices, sends, outputs, "");
    }

    /** The end of a trace from which this many steps were read. */
    Ending ending(long stepsRead) {
        if (steps != stepsRead) {
            throw new BadInputException("the trace should have " + steps + " steps, but has " + stepsRead);
        }
        return new Ending(
                Names.find("ending", required("end", end), Ending.Reason.class), note, held, leftovers, unused);
    }

    private static Entry.Send readSend(JsonLines json) throws IOException {
        int port = 0;
        String message = "";
        Lot lot = null;
        String arrivesAs = null;
        Map<String, String> changes = Map.of();
        json.enterObject();
        while (json.nextKey()) {
            switch (json.key()) {
                case "port" -> port = json.integer();
                case "message" -> message = json.text();
                case "fate" -> lot = Names.find("fate", json.text(), Lot.class);
                case "arrivesAs" -> arrivesAs = json.text();
                case "changes" -> changes = json.textsByKey();
                default -> throw json.unknownKey();
            }
        }
        int copies = lot == null ? 1 : lot == Lot.DUPLICATED ? 2 : 0;
        return new Entry.Send(
                port, message, copies, lot == Lot.FAILED, requireNonNullElse(arrivesAs, message), changes);
    }
}
