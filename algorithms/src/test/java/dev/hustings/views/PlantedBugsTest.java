package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.layers.IntSet;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import dev.hustings.views.GroupMessage.Data;
import dev.hustings.views.QuasiMessage.Report;
import dev.hustings.views.QuasiMessage.StampedView;
import dev.hustings.views.StrongMessage.Part;
import dev.hustings.views.StrongMessage.Plan;
import dev.hustings.views.StrongMessage.Standpoint;
import dev.hustings.views.Views.Membership;
import dev.hustings.views.history.Property;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each test runs one story twice: the protocol survives it, and a copy without one rule is caught. */
class PlantedBugsTest {
    @Test
    void mergingWithoutAViewInBetweenBreaksSeparationOfPaths() {
        var bug = strong((state, settings, effects) -> new StrongStep(state, settings, effects) {
            @Override
            protected void carryOut(Plan plan) {
                List<Part> direct = plan.parts().stream()
                        .map(part -> new Part(part.voters(), false, part.cut()))
                        .toList();
                super.carryOut(new Plan(plan.view(), plan.height(), direct));
            }
        });

        assertCaught(
                Membership.STRONG, bug, Property.SEPARATION_OF_PATHS, PlantedBugsTest::oneMemberSplitsOffUnnoticed);
    }

    @Test
    void aMemberThatAbortsAloneBreaksClosureOfInstallation() {
        var bug = strong((state, settings, effects) -> new StrongStep(state, settings, effects) {
            @Override
            protected Attempt resume(Attempt.Lock held) {
                return new Attempt(this, held) {
                    @Override
                    void reconsider() {
                        if (stage instanceof Voted
                                && suspects(held.view().id().author().position())) {
                            resolve(Optional.empty());
                        }
                        super.reconsider();
                    }
                };
            }
        });
        Function<Function<GroupSettings, GroupProtocol<?, ?>>, Outcome<GroupResult>> run =
                membership -> Simulator.run(Scenario.of(
                                Views.group("group", Set.of(Property.CLOSURE_OF_INSTALLATION), membership)
                                        .with("workload", "flush")
                                        .with("messages", 0),
                                Topology.complete(3),
                                Faults.partition(2)
                                        .afterMessages(2, StrongMessage.Yes.class)
                                        .lasting(SimulatedGroup.SETTLING))
                        .withSeed(1));

        assertThat(run.apply(Membership.STRONG).status()).isEqualTo(Status.COMPLETED);
        assertThat(run.apply(bug).diagnosis().violation().map(Violation::property))
                .contains("C4.1");
    }

    @Test
    void deliveringWhileLockedBreaksIntersection() {
        var bug = strong((state, settings, effects) -> new StrongStep(state, settings, effects) {
            @Override
            protected boolean isFrozen() {
                return false;
            }
        });

        assertCaught(
                Membership.STRONG, bug, Property.INTERSECTION_OF_SURVIVORS, PlantedBugsTest::aFrozenMemberMulticasts);
    }

    @Test
    void deliveringWhilePledgedBreaksIntersection() {
        var bug = quasi((state, settings, effects) -> new QuasiStep(state, settings, effects) {
            @Override
            protected boolean isFrozen() {
                return false;
            }
        });

        assertCaught(
                Membership.QUASI, bug, Property.INTERSECTION_OF_SURVIVORS, PlantedBugsTest::aFrozenMemberMulticasts);
    }

    @Test
    void aSplitThatCanGrowBreaksNesting() {
        var bug = quasi((state, settings, effects) -> new QuasiStep(state, settings, effects) {
            @Override
            protected IntSet splitFrom() {
                return view().positions();
            }
        });

        assertCaught(Membership.QUASI, bug, Property.NESTED_SUCCESSORS, group -> {
            group.inject(Faults.cut(Links.oneWay(1, 0)), Faults.partition(2), Faults.suspect(0, 2));
            group.until(() -> group.views(1).size() == 2);
            group.inject(Faults.heal(Links.between(0, 2)), Faults.suspect(0, 1)).settle();
        });
    }

    @Test
    void withoutTheTestForGoneMembersTheGroupNeverSettles() {
        var bug = quasi((state, settings, effects) -> new QuasiStep(state, settings, effects) {
            @Override
            protected boolean isOut(Member member, StampedView view) {
                return peers.isLost(member);
            }
        });
        var right = new SimulatedGroup(Membership.QUASI, 3);
        var wrong = new SimulatedGroup(bug, Property.QUASI, 3);

        Stream.of(right, wrong).forEach(PlantedBugsTest::oneMemberSplitsOffUnnoticed);

        assertThat(right.view(2)).isEqualTo("p0 p1 p2");
        assertThat(wrong.settle().settle().view(2)).isEqualTo("p2");
    }

    private static void oneMemberSplitsOffUnnoticed(SimulatedGroup group) {
        group.inject(Faults.partition(2), Faults.suspect(2, 0), Faults.suspect(2, 1));
        group.until(() -> group.views(2).size() == 2).heal().settle();
    }

    private static void aFrozenMemberMulticasts(SimulatedGroup group) {
        group.inject(Faults.hold(Links.oneWay(2, 0)), Faults.hold(Links.oneWay(2, 1)));
        group.inject(Faults.lose(Links.oneWay(1, 2)).ofType(Data.class));
        group.give(0, GroupRequest.FLUSH)
                .run(SimulatedGroup.TICK)
                .multicast(1, "m")
                .run(SimulatedGroup.DELAY);
        group.inject(Faults.release(Links.all()))
                .until(() -> group.views(2).size() == 2)
                .heal()
                .settle();
    }

    private static void assertCaught(
            Membership right,
            Function<GroupSettings, GroupProtocol<?, ?>> wrong,
            Property property,
            Consumer<SimulatedGroup> story) {
        var sound = new SimulatedGroup(right, 3);
        var planted = new SimulatedGroup(wrong, Set.of(property), 3);

        story.accept(sound);
        story.accept(planted);

        assertThat(sound.broken()).isEmpty();
        assertThat(planted.broken()).contains(property.label());
    }

    private static Function<GroupSettings, GroupProtocol<?, ?>> strong(
            GroupProtocol.Steps<Standpoint, StrongStep.State> steps) {
        return settings -> new GroupProtocol<>(settings, view -> StrongStep.State.INITIAL, steps);
    }

    private static Function<GroupSettings, GroupProtocol<?, ?>> quasi(
            GroupProtocol.Steps<Report, QuasiStep.State> steps) {
        return settings -> new GroupProtocol<>(settings, QuasiStep.State::in, steps);
    }
}
