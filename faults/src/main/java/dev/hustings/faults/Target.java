package dev.hustings.faults;

import dev.hustings.topology.Topology;

/** What a fault acts on: some links, or a processor. */
public sealed interface Target permits Links, Target.Processor {
    /** The text by which a scenario file names the same target. */
    String spec(Topology topology);

    /** The processor at a position, or {@link Faults#SOURCE}. */
    record Processor(int position) implements Target {
        @Override
        public String spec(Topology topology) {
            return position == Faults.SOURCE ? "source" : topology.name(position);
        }
    }
}
