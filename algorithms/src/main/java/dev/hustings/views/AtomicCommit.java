package dev.hustings.views;

import dev.hustings.decision.Stance;
import dev.hustings.input.Names;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.protocol.Input;
import dev.hustings.views.history.Property;
import java.util.Set;

/**
 * The atomic commitment problem. Its outputs are each participant's {@link Stance.Proposed vote} and {@link
 * Stance.Decided decision}, among the events of the group beneath. Every participant must decide, and install each view
 * that it is promised, unless it crashes or is blocked on a view change of which half the members are gone for good.
 */
public final class AtomicCommit implements Problem<Object, CommitResult> {
    /** All who decide reach the same decision. */
    public static final String AGREEMENT = "ACP1";

    /** Nobody commits unless all have voted yes. */
    public static final String UNANIMITY = "ACP2";

    /** All commit if nobody votes no, fails or is suspected. */
    public static final String NON_TRIVIALITY = "ACP3";

    /** A participant has suspected another for the first time, which is a reason to abort. */
    public record Suspected() {}

    /** It is also the input by which an application votes. */
    public enum Vote implements Input {
        YES,
        NO;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    public enum Decision {
        COMMIT,
        ABORT;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    private final Set<Property> beneath;

    /** Over strong-partial views. */
    public AtomicCommit() {
        this(Property.STRONG);
    }

    AtomicCommit(Set<Property> beneath) {
        this.beneath = beneath;
    }

    @Override
    public Judge<Object, CommitResult> judge(Lineup lineup) {
        return new CommitJudge(beneath, lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "decide";
    }

    @Override
    public boolean isEndless() {
        return true;
    }
}
