package dev.hustings.tasks;

import dev.hustings.decision.DecisionTask;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.View;
import java.util.List;
import java.util.Optional;

/**
 * Set agreement that tolerates t crashes, after Chaudhuri (1993): wait until all inputs but t show, and decide the
 * least. That is one of the t + 1 least inputs, so at most t + 1 values are decided.
 */
public record SetAgreement(int t) implements Code<Long, SetAgreement.Offer, Long> {
    /** A process's input, or once it has decided, also its decision. */
    public record Offer(long input, Optional<Long> decision) {}

    /** Decides at most t + 1 of these inputs. */
    public static Program<Long, Long> program(List<Long> inputs, int t) {
        return Program.of(new SetAgreement(t), inputs, t, DecisionTask.agreeingOn(t + 1));
    }

    @Override
    public Offer start(int process, Long input) {
        return new Offer(input, Optional.empty());
    }

    @Override
    public Offer next(Offer me, View<Offer> view) {
        int missing = 0;
        long least = me.input();
        for (int process = 0; process < view.size() && missing <= t; process++) {
            Optional<Offer> offer = view.cell(process);
            missing += offer.isEmpty() ? 1 : 0;
            least = Math.min(least, offer.orElse(me).input());
        }
        return missing > t ? me : new Offer(me.input(), Optional.of(least));
    }

    @Override
    public Optional<Long> output(Offer me) {
        return me.decision();
    }
}
