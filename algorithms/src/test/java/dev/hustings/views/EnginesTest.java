package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.multicast.Payload;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Topology;
import dev.hustings.views.history.Property;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same protocols and the same judge on each engine. */
class EnginesTest {
    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors().withoutSteps();

    static List<Algorithm<?>> all() {
        return new Views().algorithms();
    }

    @ParameterizedTest
    @MethodSource("all")
    void survivesAPartitionOnActors(Algorithm<?> algorithm) {
        var partition = Faults.partition(0).lasting(Duration.ofMillis(300));

        ACTORS.start(algorithm.with("tick", "20ms"), Topology.complete(3), partition)
                .expectCompleted();
    }

    @ParameterizedTest
    @MethodSource("all")
    void survivesTheGeneralFuzzer(Algorithm<?> algorithm) {
        var report = Fuzzer.of(Scenario.of(algorithm, Topology.complete(3)).withSeed(1))
                .run(100);

        assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
    }

    @ParameterizedTest
    @MethodSource("all")
    void aViewChangeOfTwoIsVerifiedOnEverySchedule(Algorithm<?> algorithm) {
        var verdict = Checker.of(Scenario.of(algorithm, Topology.complete(2)).withSeed(1))
                .run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void theCheckerFindsThatQuasiStrongViewsAreNotStrong() {
        var overclaiming = Views.group("overclaiming", Property.STRONG, Views.Membership.QUASI);
        var suspicion = Faults.suspect(1, 0).afterMessages(1, QuasiMessage.Report.class);

        var verdict = Checker.of(Scenario.of(overclaiming, Topology.complete(2), suspicion)
                        .withSeed(1))
                .run();

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.VIOLATED);
        assertThat(verdict.toString()).contains("VSC7");
    }

    @ParameterizedTest
    @MethodSource("all")
    void aStormReplaysStepForStep(Algorithm<?> algorithm) {
        for (int seed = 0; seed < 5; seed++) {
            Trial<?> storm = Storm.draw(algorithm, seed);

            assertThat(Simulator.runTwice(storm.scenario(), storm.scheduler())).isEmpty();
            assertThat(Trace.of(storm.scenario(), storm.scheduler()).replay().result())
                    .isEqualTo(storm.run().result());
        }
    }

    @Test
    void theJudgeCatchesAGapInASendersOrder() {
        var lineup = new Setup<>(Network.of(Views.quasi(), Topology.complete(1)), List.of()).lineup();
        var judge = new ViewSynchrony(Property.QUASI).judge(lineup);
        Member me = Member.first(0);
        judge.observe(0, new GroupEvent.Installed(me, View.initial(List.of(me)), List.of()));
        judge.observe(0, new GroupEvent.Sent(3));
        judge.observe(0, new GroupEvent.Delivered(me, 1, List.of(Payload.of("a"))));

        assertThat(judge.observe(0, new GroupEvent.Delivered(me, 3, List.of(Payload.of("c"))))
                        .map(Violation::property))
                .contains(ViewSynchrony.SENDER_ORDER);
    }
}
