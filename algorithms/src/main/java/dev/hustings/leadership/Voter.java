package dev.hustings.leadership;

import dev.hustings.consensus.Instance;
import dev.hustings.layers.Seats;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * Continuous election of any number of named leaders.
 *
 * <p><b>Who leads</b> is written in a {@link Charter}, which only consensus amends. A term's token is the epoch that
 * began it, and every epoch is saved by a majority, so tokens rise through any restarts.
 *
 * <p><b>When it may act</b> is a matter of leases, one for each voter, whatever it leads. A voter beats; each other
 * answers with a promise; and a majority of answers makes its lease valid for a time from the beat. A term ends in one
 * of two ways. Its holder stops and then releases it, and the successor need not wait. Or its holder is deposed, and
 * whoever knows that never answers that session again, and calls the epoch <i>settled</i> once its old promises have run
 * out. A successor acts only when a majority has settled its token's epoch. That majority meets the one behind any old
 * lease, in a voter whose promise outlasts that lease; so leases never overlap while clocks keep within the drift.
 *
 * <p><b>Stability.</b> Only a voter that a majority answers may propose, and it deposes only those whom that majority
 * suspects at that moment. So a voter that is cut off, deaf or half connected changes nothing, then or on its return.
 *
 * <p><b>Stores.</b> All this rests on stores that forget nothing. Each has an identity, so an empty one has no seat. Each
 * also notes how far it has seen the others come, so an old copy is known for one during its {@link Probation}.
 */
final class Voter implements Protocol<Voter.State, Message, Notice> {
    private static final int RANDOM_BITS = 30;

    /** @param instance the consensus on the next amendment, once it takes part */
    record State(
            Registration.State registration,
            Leasing.State leasing,
            Optional<Instance<Amendment>> instance,
            boolean left) {}

    enum Alarm implements Timer {
        TICK,
        LAPSE,
        QUARANTINE
    }

    private final Timing timing;

    private final ToLongFunction<Effects<?, ?>> identities;

    Voter(Timing timing) {
        this(timing, Voter::drawIdentity);
    }

    /** {@code identities} gives each empty store one that no store has had. */
    Voter(Timing timing, ToLongFunction<Effects<?, ?>> identities) {
        this.timing = timing;
        this.identities = identities;
    }

    @Override
    public State start(Self self, Effects<Message, Notice> effects) {
        return startWith(Ledger.savedBy(self), effects);
    }

    State startWith(Optional<Ledger> saved, Effects<Message, Notice> effects) {
        Archive found = Archive.of(saved.orElseGet(() -> Ledger.of(Memory.empty(identities.applyAsLong(effects)))));
        Duration longest = Collections.max(List.of(found.memory().promise(), timing.promise()));
        Archive archive = found.saving(found.memory().promising(longest), effects);
        effects.setTimer(Alarm.QUARANTINE, longest);
        Optional<Probation> probation =
                effects.self().incarnation() > 0 ? Optional.of(Probation.BEGUN) : Optional.empty();
        var state = new State(
                new Registration.State(archive, Formation.IDLE, probation),
                Leasing.State.after(archive.memory().charter()),
                Optional.empty(),
                false);
        return new Step(timing, state, effects).start();
    }

    @Override
    public State receive(State me, Port from, Message message, Effects<Message, Notice> effects) {
        return new Step(timing, me, effects)
                .receive(Seats.of(effects.self()).position(from), message, () -> identities.applyAsLong(effects));
    }

    @Override
    public State timerFired(State me, Timer timer, Effects<Message, Notice> effects) {
        return new Step(timing, me, effects).timerFired(timer);
    }

    @Override
    public State input(State me, Input input, Effects<Message, Notice> effects) {
        return input instanceof Request request ? new Step(timing, me, effects).request(request) : me;
    }

    @Override
    public boolean isFinished(State me) {
        return me.left();
    }

    private static long drawIdentity(Effects<?, ?> effects) {
        return (long) effects.choose(1 << RANDOM_BITS) << RANDOM_BITS | effects.choose(1 << RANDOM_BITS);
    }
}
