package dev.hustings.injection;

import static dev.hustings.faults.Faults.suspect;
import static dev.hustings.faults.Faults.trust;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Injected suspicions mean the same on actors, in the simulator, under the checker and in a replay. */
class SuspicionTest {
    private static final Duration MOMENT = Duration.ofMillis(20);

    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors();

    /** What each processor was told, in order: "1:[0]" is position 1 hearing that it suspects position 0. */
    private record Told(List<String> news) implements Result {
        @Override
        public Map<String, String> summary() {
            return Map.of("told", news.toString());
        }

        @Override
        public Map<String, Object> facts() {
            return Map.of("told", news);
        }
    }

    static Stream<Arguments> plans() {
        return Stream.of(
                plan("1:[0]", suspect(1, 0)),
                plan("0:[1] 1:[0]", suspect(Links.between(0, 1))),
                plan("0:[2] 1:[2] 2:[0, 1]", suspect(Links.around(2))),
                plan("1:[0] 1:[]", suspect(1, 0).lasting(MOMENT)),
                plan(
                        "1:[0] 1:[0, 2] 1:[2]",
                        suspect(1, 0),
                        suspect(1, 2),
                        trust(Links.between(0, 1)).at(MOMENT)),
                plan(
                        "1:[0] 1:[]",
                        suspect(1, 0),
                        suspect(1, 0),
                        Faults.heal(Links.all()).at(MOMENT)),
                plan("", trust(Links.all())),
                plan("", Faults.pause(1), suspect(1, 0)),
                plan("1:[0]", Faults.pause(1).lasting(MOMENT), suspect(1, 0)),
                plan("1:[0] 1:[0]", suspect(1, 0), Faults.restart(1).onOutput(String.class)));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void everyEngineTellsTheSame(String expected, List<Fault> plan) {
        Scenario<Told> scenario = Scenario.of(listening(expected), Topology.complete(3))
                .plus(plan)
                .withSeed(1);

        assertThat(Simulator.run(scenario).status()).isEqualTo(Status.COMPLETED);
        assertThat(Trace.of(scenario, Scheduler.Order.RANDOM).replay().status()).isEqualTo(Status.COMPLETED);
        assertThat(Checker.of(scenario).run().kind()).isEqualTo(Verdict.Kind.VERIFIED);
        ACTORS.start(scenario).expectCompleted();
    }

    @Test
    void theCheckerShowsASuspicionInItsCounterexample() {
        Verdict<Told> verdict = Checker.of(Scenario.of(
                        listening(""), Topology.complete(3), suspect(1, 0).at(MOMENT)))
                .run();

        assertThat(verdict.counterexample().orElseThrow().replay().result().news())
                .containsExactly("1:[0]");
    }

    @Test
    void theFuzzerDrawsSuspicionsThatEndForAnAlgorithmThatToleratesThem() {
        Fuzzer<Told> fuzzer =
                Fuzzer.of(Scenario.of(listening(""), Topology.complete(3)).withSeed(1));

        Stream<Fault> drawn =
                LongStream.range(0, 20).mapToObj(fuzzer::trial).flatMap(trial -> trial.scenario().faults().stream());

        assertThat(drawn.filter(fault -> fault.verb() == Verb.SUSPECT))
                .isNotEmpty()
                .allMatch(fault -> fault.duration().isPresent());
    }

    private static Arguments plan(String expected, Fault... faults) {
        return Arguments.of(expected, List.of(faults));
    }

    /** Its runs are violated unless processors are told exactly this. */
    private static Algorithm<Told> listening(String expected) {
        var problem = new Problem<String, Told>() {
            @Override
            public Judge<String, Told> judge(Lineup lineup) {
                return new Scribe(expected);
            }

            @Override
            public String goal() {
                return "listen";
            }
        };
        return Algorithm.named("listening", problem)
                .knows("its position", Grant.POSITION)
                .tolerates("false suspicions", known -> Tolerance.any(FaultKind.SUSPICION))
                .build(new Listener());
    }

    private static final class Listener implements Protocol<Integer, Object, String> {
        @Override
        public Integer start(Self self, Effects<Object, String> effects) {
            return self.position();
        }

        @Override
        public Integer receive(Integer me, Port from, Object message, Effects<Object, String> effects) {
            return me;
        }

        @Override
        public Integer suspicionsChanged(Integer me, Set<Port> suspected, Effects<Object, String> effects) {
            effects.output(me + ":"
                    + suspected.stream()
                            .map(port -> (me + port.index() + 1) % 3)
                            .sorted()
                            .toList());
            return me;
        }
    }

    private static final class Scribe implements Judge<String, Told> {
        private final String expected;
        private final List<String> news = new ArrayList<>();

        Scribe(String expected) {
            this.expected = expected;
        }

        @Override
        public Optional<Violation> observe(int position, String output) {
            news.add(output);
            news.sort(Comparator.comparing(line -> line.charAt(0)));
            return Optional.empty();
        }

        @Override
        public IntStream waiting(IntPredicate crashed) {
            return IntStream.empty();
        }

        @Override
        public Told result() {
            return new Told(List.copyOf(news));
        }

        @Override
        public Optional<Violation> conclude(IntPredicate crashed) {
            return String.join(" ", news).equals(expected)
                    ? Optional.empty()
                    : Optional.of(new Violation("told", news.toString()));
        }
    }
}
