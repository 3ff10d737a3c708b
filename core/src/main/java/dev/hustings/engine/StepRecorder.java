package dev.hustings.engine;

import dev.hustings.trace.Changes;
import dev.hustings.trace.Describer;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Internal: collects the effects of one step after another into trace entries. */
public final class StepRecorder {
    private final List<Integer> choices = new ArrayList<>();
    private final List<Entry.Send> sends = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();

    private final Describer describer = new Describer();

    /** The message that was last described in this step: one is often passed on, or sent to many. */
    private @Nullable Object latest;

    private String latestText = "";

    private final boolean withStates;

    public StepRecorder() {
        this(true);
    }

    StepRecorder(boolean withStates) {
        this.withStates = withStates;
    }

    public void chose(int choice) {
        choices.add(choice);
    }

    public void sent(int port, Object message, Fate fate) {
        String described = describe(message);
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
        outputs.add(describer.describe(output));
    }

    /** The step that had these effects. The recorder is then empty again. */
    public Entry.Step finish(long nanos, int position, Event event, Object state) {
        return new Entry.Step(
                nanos,
                position,
                Event.causeOf(event),
                Event.portOf(event),
                event instanceof Event.Arrival arrival ? describe(arrival.message()) : Event.subjectOf(event),
                drain(choices),
                takeSends(),
                takeOutputs(),
                withStates ? describer.describe(state) : "");
    }

    /** The sends since they were last taken. */
    public List<Entry.Send> takeSends() {
        latest = null;
        return drain(sends);
    }

    /** The outputs since they were last taken. */
    public List<String> takeOutputs() {
        return drain(outputs);
    }

    private String describe(Object message) {
        if (message != latest) {
            latestText = describer.describe(message);
            latest = message;
        }
        return latestText;
    }

    private static <T> List<T> drain(List<T> items) {
        List<T> all = items.isEmpty() ? List.of() : items.size() == 1 ? List.of(items.get(0)) : List.copyOf(items);
        items.clear();
        return all;
    }
}
