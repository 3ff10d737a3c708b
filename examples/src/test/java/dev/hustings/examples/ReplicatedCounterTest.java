package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.actors.OwnSystem;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.order.Finish;
import dev.hustings.order.Notice;
import dev.hustings.order.TotalOrder;
import dev.hustings.protocol.Input;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplicatedCounterTest {
    @Test
    void theReplicaThatGuessedWrongRollsBackAndAllAgree() {
        List<Counter> replicas = OwnSystem.await(ReplicatedCounter::create);

        assertThat(replicas).extracting(Counter::settled).containsExactly(10L, 10L, 10L);
        assertThat(replicas.get(2).rollbacks()).isPositive();
    }

    @Test
    void aRestartedReplicaCatchesUpFromAnothersSnapshot() {
        List<Counter> replicas = List.of(new Counter(), new Counter(), new Counter());
        Deque<Map.Entry<Integer, Input>> answers = new ArrayDeque<>();
        var scenario = Scenario.of(
                        TotalOrder.forApplications(),
                        Topology.complete(3),
                        Faults.restart(1).at(Duration.ofSeconds(1)))
                .withSeed(1);
        var group = new Simulation<>(scenario, Latency.LAN, new Observer() {
            @Override
            public void output(int position, Object notice) {
                replicas.get(position)
                        .hear((Notice) notice)
                        .ifPresent(answer -> answers.add(Map.entry(position, answer)));
                if (notice instanceof Notice.Recovered) {
                    answers.add(Map.entry(1, Multicast.of(Counter.twice())));
                    IntStream.range(0, 3).forEach(replica -> answers.add(Map.entry(replica, new Finish())));
                }
            }
        });

        group.give(2, Multicast.of(Counter.add(3), Counter.twice(), Counter.add(1)));
        while (group.step()) {
            answers.forEach(answer -> group.give(answer.getKey(), answer.getValue()));
            answers.clear();
        }

        assertThat(group.finish().result().snapshots()).isEqualTo(1);
        assertThat(replicas).extracting(Counter::settled).containsExactly(14L, 14L, 14L);
    }
}
