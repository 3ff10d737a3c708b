package dev.hustings.faults;

import dev.hustings.input.Text;
import java.time.Duration;

/** When a fault takes effect. Each fault does so once. */
public sealed interface Trigger {
    /** Before any processor takes a step. */
    record AtStart() implements Trigger {}

    /** At a time from the start: real on actors, virtual in the simulator, and any moment under the checker. */
    record AtTime(Duration time) implements Trigger {
        public AtTime {
            Manner.requireSpan("a fault's time", time);
        }
    }

    /** Right after this many such messages have been sent in all. Heartbeats count only if the filter names them. */
    record AfterMessages(int count, Filter filter) implements Trigger {
        public AfterMessages {
            Text.inRange("the number of messages", count, 1, Integer.MAX_VALUE);
        }
    }

    /** Right after this many such outputs have been made in all. */
    record AfterOutputs(int count, Filter filter) implements Trigger {
        public AfterOutputs {
            Text.inRange("the number of outputs", count, 1, Integer.MAX_VALUE);
        }
    }
}
