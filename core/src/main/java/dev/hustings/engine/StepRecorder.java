package dev.hustings.engine;

import dev.hustings.trace.Changes;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Collects the effects of one step after another into trace entries. */
public final class StepRecorder {
    private final List<Integer> choices = new ArrayList<>();
    private final List<Entry.Send> sends = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();

    public void chose(int choice) {
        choices.add(choice);
    }

    public void sent(int port, Object message, Fate fate) {
        String described = Values.describe(message);
        Object altered = fate.altered();
        sends.add(new Entry.Send(
                port,
                described,
                fate.copies(),
                fate.failed(),
                altered == null ? described : Values.describe(altered),
                altered == null ? Map.of() : Changes.between(message, altered)));
    }

    public void output(Object output) {
        outputs.add(Values.describe(output));
    }

    /** The step that had these effects. The recorder is then empty again. */
    public Entry.Step finish(long nanos, int position, Event event, Object state) {
        var step = new Entry.Step(
                nanos,
                position,
                Event.causeOf(event),
                Event.portOf(event),
                Event.subjectOf(event),
                List.copyOf(choices),
                List.copyOf(sends),
                List.copyOf(outputs),
                Values.describe(state));
        choices.clear();
        sends.clear();
        outputs.clear();
        return step;
    }
}
