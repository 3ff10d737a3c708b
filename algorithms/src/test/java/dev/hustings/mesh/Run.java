package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A simulated run, with every message sent in it as a trace describes it. */
record Run(Outcome<ElectionResult> outcome, List<String> sent) {
    static Run of(Scenario<ElectionResult> scenario) {
        List<String> sent = new ArrayList<>();
        Observer observer = Observer.tracing(entry -> {
            if (entry instanceof Entry.Step step) {
                step.sends().forEach(send -> sent.add(send.message()));
            }
        });
        return new Run(Simulator.run(scenario, Scheduler.Order.RANDOM, observer), sent);
    }

    /** The scenario under each seed from 0. */
    static List<Run> many(int seeds, Scenario<ElectionResult> scenario) {
        return IntStream.range(0, seeds)
                .mapToObj(seed -> of(scenario.withSeed(seed)))
                .toList();
    }

    /** The messages whose description starts and ends so. */
    List<String> sent(String start, String end) {
        return sent.stream()
                .filter(message -> message.startsWith(start) && message.endsWith(end))
                .toList();
    }

    void assertCompleted() {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
    }
}
