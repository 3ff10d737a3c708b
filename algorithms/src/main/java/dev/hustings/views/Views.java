package dev.hustings.views;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.input.Names;
import dev.hustings.layers.FailureDetector;
import dev.hustings.layers.Hosted;
import dev.hustings.layers.Ticks;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Protocol;
import dev.hustings.views.history.Property;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** View synchrony, and atomic commitment on top of it. All run on a complete graph. */
public final class Views implements AlgorithmProvider {
    private static final String PAPER = "Babaoglu et al.";
    private static final FaultKind[] FAULTS = {
        FaultKind.CUT,
        FaultKind.PARTITION,
        FaultKind.LOSS,
        FaultKind.DUPLICATION,
        FaultKind.REORDERING,
        FaultKind.CRASH,
        FaultKind.RESTART,
        FaultKind.SUSPICION
    };

    /** The two ways of changing views. */
    enum Membership implements Function<GroupSettings, GroupProtocol<?, ?>> {
        STRONG,
        QUASI;

        @Override
        public GroupProtocol<?, ?> apply(GroupSettings settings) {
            return this == STRONG
                    ? new GroupProtocol<>(settings, view -> StrongStep.State.INITIAL, StrongStep::new)
                    : new GroupProtocol<>(settings, QuasiStep.State::in, QuasiStep::new);
        }
    }

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(strong(), quasi(), atomicCommit());
    }

    /** Strong-partial view synchrony, under a seeded workload: concurrent views are disjoint, and a member may block. */
    public static Algorithm<GroupResult> strong() {
        return group("views-strong", Property.STRONG, Membership.STRONG);
    }

    /** Quasi-strong view synchrony, under a seeded workload: nobody blocks, and concurrent views may overlap. */
    public static Algorithm<GroupResult> quasi() {
        return group("views-quasi", Property.QUASI, Membership.QUASI);
    }

    /** {@link #strong} with no workload. It takes {@link dev.hustings.multicast.Multicast} and {@link GroupRequest}, and runs until stopped. */
    public static Algorithm<GroupResult> strongForApplications() {
        return forApplications(describeGroup("views-strong", Property.STRONG), Membership.STRONG);
    }

    /** {@link #quasi} with no workload. It takes {@link dev.hustings.multicast.Multicast} and {@link GroupRequest}, and runs until stopped. */
    public static Algorithm<GroupResult> quasiForApplications() {
        return forApplications(describeGroup("views-quasi", Property.QUASI), Membership.QUASI);
    }

    /** The paper's reduction of atomic commitment to strong-partial view synchrony. */
    public static Algorithm<CommitResult> atomicCommit() {
        return describe(Algorithm.named("atomic-commit", new AtomicCommit()))
                .source(PAPER + ", Figure 3")
                .option("votes", "fixed (default), random, or input: from the application")
                .option("no", "the positions whose fixed vote is no (default: none)")
                .option("over", "the views beneath: strong (default), or quasi, which is unsafe and has to be forced")
                .judgedBy(known ->
                        new AtomicCommit(beneath(known) == Membership.STRONG ? Property.STRONG : Property.QUASI))
                .build(known -> {
                    Membership beneath = beneath(known);
                    known.require(
                            beneath == Membership.STRONG,
                            () -> "over quasi-strong views one participant can commit while another aborts;"
                                    + " use over=strong, or force the run to see it happen");
                    GroupSettings settings = GroupSettings.from(known);
                    return watched(new Hosted<>(beneath.apply(settings), CommitReduction.from(known, settings)), known);
                });
    }

    static Algorithm<GroupResult> group(
            String name, Set<Property> promised, Function<GroupSettings, GroupProtocol<?, ?>> membership) {
        return build(describeGroup(name, promised), membership);
    }

    private static Algorithm<GroupResult> forApplications(
            Algorithm.Builder<GroupEvent, GroupResult> algorithm, Membership membership) {
        return build(algorithm.runsUntilStopped(), membership).with("workload", "none");
    }

    private static Algorithm.Builder<GroupEvent, GroupResult> describeGroup(String name, Set<Property> promised) {
        var algorithm =
                describe(Algorithm.named(name, new ViewSynchrony(promised))).source("in the style of " + PAPER);
        return GroupWorkload.declare(GroupSettings.declareLimits(algorithm));
    }

    private static Algorithm<GroupResult> build(
            Algorithm.Builder<GroupEvent, GroupResult> algorithm,
            Function<GroupSettings, GroupProtocol<?, ?>> membership) {
        return algorithm.build(known -> {
            GroupSettings settings = GroupSettings.from(known);
            GroupWorkload workload = GroupWorkload.from(known, settings);
            GroupProtocol<?, ?> member = membership.apply(settings);
            return workload.kind() == GroupWorkload.Kind.NONE
                    ? watched(member, known)
                    : watched(new Hosted<>(member, workload), known);
        });
    }

    private static <O, R extends Result> Algorithm.Builder<O, R> describe(Algorithm.Builder<O, R> algorithm) {
        return GroupSettings.declare(algorithm)
                .tolerates(
                        "crashes, restarts and partitions; and, if they end, lossy links and false suspicions"
                                + " (all only with ticks=on, which check turns off)",
                        known -> Ticks.period(known).isPresent() ? Tolerance.any(FAULTS) : Tolerance.NONE)
                .safeUnder(FAULTS);
    }

    private static Membership beneath(Knowledge known) {
        return Names.find("kind of views", known.text("over").orElse("strong"), Membership.class);
    }

    static <S, O> Protocol<?, ?, O> watched(Protocol<S, GroupMessage, O> member, Knowledge known) {
        return Ticks.detecting(member, FailureDetector.Watch.everyone(), known);
    }
}
