package dev.hustings.views;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.decision.Stance;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.fuzz.Trial;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Simulator;
import dev.hustings.trace.Values;
import dev.hustings.views.history.Property;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the storms with seeds from 0. The system property {@code hustings.storms} says how many for each protocol. */
@Timeout(value = 1, unit = TimeUnit.HOURS) // For the long runs; each storm has its own horizon.
class StormTest {
    private static final int RUNS = Integer.getInteger("hustings.storms", 400);
    private static final Logger LOG = LoggerFactory.getLogger(StormTest.class);

    @Test
    void strongKeepsItsPromisesAndSettlesUnlessHalfOfAChangeHasCrashed() {
        Algorithm<?> literal = Views.group("views-strong", Property.ALL, Views.Membership.STRONG);

        // Without crashes it must keep the printed forms of 3.3 and 4.1 too.
        Map<String, Long> seen = weather(seed -> {
            Trial<?> trial = Storm.draw(literal, seed);
            boolean crashes = trial.scenario().faults().stream().anyMatch(fault -> fault.verb() == Verb.CRASH);
            return crashes ? Storm.draw(Views.strong(), seed) : trial;
        });

        assertThat(seen).containsKeys("Blocked", "Resumed", "blocked for good", "Left", "Joining", "Gather", "Fetch");
    }

    @Test
    void quasiKeepsItsPromisesAndAlwaysSettles() {
        Map<String, Long> seen = weather(seed -> Storm.draw(Views.quasi(), seed));

        assertThat(seen).containsKeys("Left", "Joining", "Fetch").doesNotContainKeys("Blocked", "blocked for good");
    }

    @Test
    void atomicCommitAgrees() {
        Map<String, Long> seen = weather(seed -> Storm.draw(Views.atomicCommit(), seed));

        assertThat(seen).containsKeys("commit", "abort", "blocked for good");
    }

    @Test
    void stormsFindThatCommitOverQuasiBothCommitsAndAborts() {
        Algorithm<?> unsafe = Views.atomicCommit().with("over", "quasi");

        assertThat(LongStream.range(0, 400)
                        .mapToObj(seed ->
                                Storm.draw(unsafe, seed).run().diagnosis().violation())
                        .flatMap(Optional::stream)
                        .map(Violation::property)
                        .findFirst())
                .contains(AtomicCommit.AGREEMENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"views-strong", "views-quasi"})
    void afterAStormEachSideOfALastingPartitionHasOneViewOfItsUnblockedMembers(String name) {
        for (int seed = 0; seed < Math.min(RUNS / 10, 2000); seed++) {
            Trial<?> storm = Storm.draw(Registry.installed().find(name), seed);
            Network<?> network = storm.scenario().network();
            int size = network.topology().size();
            // Held and not cut, since the end of one of the storm's cuts would mend it.
            var lasting = Faults.hold(Links.across(
                            List.of(IntStream.range(0, size / 2).boxed().collect(Collectors.toSet()))))
                    .at(Duration.ofMillis(60))
                    .lasting(Duration.ofHours(1));
            var scenario = Scenario.of(network.withHorizon(Horizon.DEFAULT.withTime(Duration.ofSeconds(2))), lasting)
                    .plus(storm.scenario().faults());

            var result =
                    (GroupResult) Simulator.run(scenario, storm.scheduler()).result();

            List<Set<Boolean>> sides = result.views().stream()
                    .map(view -> view.members().stream()
                            .map(member -> member.position() < size / 2)
                            .collect(Collectors.toSet()))
                    .toList();
            List<Member> gone = Stream.concat(result.blocked().stream(), result.crashed().stream())
                    .toList();
            assertThat(sides)
                    .as("seed %d: %s", seed, result)
                    .doesNotHaveDuplicates()
                    .allMatch(side -> side.size() == 1);
            assertThat(result.views())
                    .as("seed %d", seed)
                    .allMatch(view -> gone.stream().noneMatch(view::contains));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"views-strong", "views-quasi", "atomic-commit"})
    void aRunWithAPartitionThatNeverEndsCompletesAndReplaysAsCompleted(String name) {
        for (int seed = 0; seed < RUNS / 20; seed++) {
            Trial<?> storm = Storm.draw(Registry.installed().find(name), seed);
            Network<?> network = storm.scenario().network();
            int[] side = IntStream.range(0, network.topology().size() / 2).toArray();

            var scenario = Scenario.of(network, Faults.partition(side).at(Duration.ofMillis(seed % 20)));

            Outcome<?> outcome = Trace.of(scenario, storm.scheduler()).replay();

            assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
            if (outcome.result() instanceof GroupResult group) {
                assertThat(group.views())
                        .allMatch(view -> view.members().stream()
                                        .map(member -> member.position() < side.length)
                                        .distinct()
                                        .count()
                                == 1);
            }
        }
    }

    /** Requires each run to complete, and counts the runs in which each thing happened. */
    private static Map<String, Long> weather(LongFunction<Trial<?>> storms) {
        Map<String, Long> seen = new TreeMap<>();
        String name = storms.apply(0).scenario().network().algorithm().name();
        for (int seed = 0; seed < RUNS; seed++) {
            Trial<?> trial = storms.apply(seed);
            Set<String> things = new HashSet<>();
            Outcome<?> outcome = Simulator.run(trial.scenario(), trial.scheduler(), new Observer() {
                @Override
                public void output(int position, Object output) {
                    things.add(output instanceof Stance.Decided it ? it.value().toString() : Values.typeName(output));
                }
            });
            assertThat(outcome.status())
                    .withFailMessage(() -> outcome + "\n" + trial.scheduler() + "\n"
                            + trial.scenario().faults().stream()
                                    .map(fault -> fault.spec(outcome.network().topology()))
                                    .collect(joining("\n")))
                    .isEqualTo(Status.COMPLETED);
            GroupResult group =
                    outcome.result() instanceof CommitResult it ? it.group() : (GroupResult) outcome.result();
            if (!group.blocked().isEmpty()) {
                things.add("blocked for good");
            }
            things.addAll(outcome.traffic().byType().keySet());
            things.forEach(thing -> seen.merge(thing, 1L, Long::sum));
            seen.merge("views in all", (long) group.installed(), Long::sum);
        }
        LOG.info("{} storms over {}: {}", RUNS, name, seen);
        return seen;
    }
}
