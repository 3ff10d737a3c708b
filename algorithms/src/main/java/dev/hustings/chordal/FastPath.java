package dev.hustings.chordal;

import dev.hustings.chordal.ShortcutFranklin.Probe;
import dev.hustings.election.Leader;
import dev.hustings.protocol.Declaration;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Mans and Santoro's section 3: run a cheap election that assumes no failures, and fall back on {@link MansSantoro} at
 * the first failed send.
 *
 * <p>As printed, the cheap election can announce its leader while a late failure elsewhere starts a fallback that elects
 * another. So the winner first sends a lock round the ring. The first processor to fall back either drops the lock or
 * has failed to pass it on, so a lock that comes home shows that nobody ever will.
 */
class FastPath implements Protocol<FastPath.Mode, Object, Membership> {
    sealed interface Mode {}

    /** Woken by a message that it has yet to look at. */
    record Undecided() implements Mode {}

    record Fast(ShortcutFranklin.State state) implements Mode {}

    record Locked() implements Mode {}

    record Committed() implements Mode {}

    record Fallback(Node node) implements Mode {}

    record Lock(long winner) {}

    record Commit(long leader, int hopsLeft) implements Declaration {}

    private final Chords chords;
    private final ShortcutFranklin cheap;
    private final MansSantoro safe;
    private final Members everyone;

    FastPath(Chords chords) {
        this.chords = chords;
        this.cheap = new ShortcutFranklin(chords);
        this.safe = new MansSantoro(chords);
        this.everyone = Members.everyone(chords.ringSize());
    }

    @Override
    public Mode start(Self self, Effects<Object, Membership> effects) {
        return cheaply(effects, step -> cheap.start(self, step));
    }

    @Override
    public Mode wake(Self self, Effects<Object, Membership> effects) {
        return new Undecided();
    }

    @Override
    public Mode receive(Mode mode, Port from, Object message, Effects<Object, Membership> effects) {
        if (message instanceof Probe probe) {
            Mode awake = mode instanceof Undecided ? start(effects.self(), effects) : mode;
            return awake instanceof Fast fast
                    ? cheaply(effects, step -> cheap.receive(fast.state(), from, probe, step))
                    : awake;
        } else if (message instanceof Lock lock) {
            if (mode instanceof Locked) {
                return commit(lock.winner(), chords.ringSize() - 1, effects);
            }
            return mode instanceof Fast ? lock(lock.winner(), effects) : mode;
        } else if (message instanceof Commit commit) {
            return commit(commit.leader(), commit.hopsLeft(), effects);
        }
        return safely(effects, step -> {
            Node node = mode instanceof Fallback fallback ? fallback.node() : safe.wake(effects.self(), step);
            return safe.receive(node, from, (Message) message, step);
        });
    }

    @Override
    public Mode sendFailed(Mode mode, Port port, Object message, Effects<Object, Membership> effects) {
        if (mode instanceof Fallback fallback) {
            return message instanceof Message failed
                    ? safely(effects, step -> safe.sendFailed(fallback.node(), port, failed, step))
                    : mode;
        }
        // A processor that has passed the lock on has promised not to fall back by itself.
        return mode instanceof Fast || message instanceof Lock
                ? safely(effects, step -> safe.start(effects.self(), step))
                : mode;
    }

    @Override
    public boolean isFinished(Mode mode) {
        return mode instanceof Committed || (mode instanceof Fallback fallback && safe.isFinished(fallback.node()));
    }

    Mode lock(long winner, Effects<Object, Membership> effects) {
        if (chords.ringSize() == 1) {
            return commit(winner, 0, effects);
        }
        effects.send(chords.portTo(1), new Lock(winner));
        return new Locked();
    }

    Mode commit(long leader, int hopsLeft, Effects<Object, Membership> effects) {
        effects.output(new Membership(leader, everyone));
        if (hopsLeft > 0) {
            effects.send(chords.portTo(1), new Commit(leader, hopsLeft - 1));
        }
        return new Committed();
    }

    /** Takes a step of the cheap election, whose announcement becomes the lock. */
    private Mode cheaply(
            Effects<Object, Membership> effects, Function<Effects<Probe, Leader>, ShortcutFranklin.State> step) {
        List<Leader> announced = new ArrayList<>();
        ShortcutFranklin.State state = step.apply(inner(effects, announced::add));
        return announced.isEmpty() ? new Fast(state) : lock(announced.get(0).id(), effects);
    }

    private static Mode safely(Effects<Object, Membership> effects, Function<Effects<Message, Membership>, Node> step) {
        return new Fallback(step.apply(inner(effects, effects::output)));
    }

    private static <M, O> Effects<M, O> inner(Effects<Object, Membership> effects, Consumer<O> onOutput) {
        return new LayerEffects<>(effects) {
            @Override
            public void send(Port port, M message) {
                effects.send(port, message);
            }

            @Override
            public void output(O output) {
                onOutput.accept(output);
            }
        };
    }
}
