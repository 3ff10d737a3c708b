package dev.hustings.leadership;

import dev.hustings.layers.Seats;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A {@link Voter} under test. This plays its application, its clock and its disk: everyone stands for every election,
 * the first leaders resign or lose their network, each clock drifts, and a store can be wiped or
 * restored. Times in the outputs are the engine's.
 */
final class Rehearsal implements Protocol<Rehearsal.State, Message, Notice> {
    /** What the stores hold. */
    enum Stores {
        /** The founding charter. */
        FORMED,
        /** Nothing at first, so the run begins with a formation. */
        EMPTY,
        /** The founding charter; but position 0 comes back from each restart with an empty one, and applies. */
        WIPED,
        /** The same, but it comes back with an old copy of its store, as {@link Backups} picks it. */
        RESTORED
    }

    /**
     * @param handovers a leader whose token is at most this resigns after one lease, or is cut off for two promises
     * @param clockError the share by which each clock really is fast or slow
     * @param span when everyone stops, unless it is zero
     */
    record Script(List<String> elections, int handovers, double clockError, Stores stores, Duration span) {}

    /** The voter is absent once the span is over. */
    record State(DriftingClock clock, boolean cutOff, Optional<Voter.State> voter) {}

    private record Tenure(String election, long token) implements Timer {}

    private record Comeback(String election) implements Timer {}

    private enum Cue implements Timer {
        RECONNECT,
        CURTAIN
    }

    /** In place of an incarnation, it marks a recollection that is meant for the {@link Backups}. */
    private static final int OFFSTAGE = -1;

    private final Timing timing;
    private final Script script;
    private final Voter voter;

    Rehearsal(Timing timing, Script script) {
        this.timing = timing;
        this.script = script;
        this.voter = new Voter(timing, effects -> identityOf(effects.self()));
    }

    @Override
    public State start(Self self, Effects<Message, Notice> effects) {
        effects.output(new Notice.Stands(script.elections()));
        if (!script.span().isZero()) {
            if (effects.now().compareTo(script.span()) >= 0) {
                return retire(effects);
            }
            effects.setTimer(Cue.CURTAIN, script.span().minus(effects.now()));
        }
        var stage = new Stage(
                new State(DriftingClock.draw(script.clockError(), effects), false, Optional.empty()), effects);
        Voter.State me = voter.startWith(found(self), stage);
        me = voter.input(
                me,
                isTamperedWith(self) && self.incarnation() > 0 ? new Request.Replace() : new Request.Form(1),
                stage);
        // If all stood at once, the fastest clock would leave quarantine first and always win; a slow leader is the
        // test.
        Duration quarantine = new DriftingClock(Duration.ZERO, 1 - script.clockError()).realSpan(timing.promise());
        script.elections().forEach(election -> effects.setTimer(new Comeback(election), quarantine.plusMillis(1)));
        return stage.leaving(me);
    }

    @Override
    public State receive(State me, Port from, Message message, Effects<Message, Notice> effects) {
        if (message instanceof Message.Recollection word && word.incarnation() == OFFSTAGE) {
            effects.save(
                    backups(effects.self()).witnessedBy(Seats.of(effects.self()).position(from), word));
            return me;
        }
        if (me.cutOff()) {
            return me;
        }
        var stage = new Stage(me, effects);
        return stage.leaving(voter.receive(me.voter().orElseThrow(), from, message, stage));
    }

    @Override
    public State timerFired(State me, Timer timer, Effects<Message, Notice> effects) {
        if (timer == Cue.CURTAIN) {
            return retire(effects);
        } else if (timer == Cue.RECONNECT) {
            return new State(me.clock(), false, me.voter());
        } else if (timer instanceof Comeback comeback) {
            return input(me, new Request.Campaign(comeback.election()), effects);
        } else if (timer instanceof Tenure tenure && tenure.token() <= script.handovers()) {
            if (!effects.self().ports().isEmpty() && effects.choose(2) == 1) {
                effects.setTimer(Cue.RECONNECT, timing.promise().multipliedBy(2));
                return new State(me.clock(), true, me.voter());
            }
            effects.setTimer(new Comeback(tenure.election()), timing.heartbeat());
            return input(me, new Request.Resign(tenure.election()), effects);
        } else if (timer instanceof Tenure tenure) {
            effects.output(new Notice.Stays(tenure.election(), tenure.token()));
            return me;
        }
        var stage = new Stage(me, effects);
        return stage.leaving(voter.timerFired(me.voter().orElseThrow(), timer, stage));
    }

    @Override
    public State input(State me, Input input, Effects<Message, Notice> effects) {
        var stage = new Stage(me, effects);
        return stage.leaving(voter.input(me.voter().orElseThrow(), input, stage));
    }

    @Override
    public boolean isFinished(State me) {
        return me.voter().isEmpty();
    }

    /** An engine counts incarnations through a wipe, which gives each store an identity without a draw. */
    private static long identityOf(Self self) {
        return (long) self.incarnation() * Seats.of(self).size() + self.position();
    }

    private boolean isTamperedWith(Self self) {
        return self.position() == 0 && (script.stores() == Stores.WIPED || script.stores() == Stores.RESTORED);
    }

    private Optional<Ledger> found(Self self) {
        if (script.stores() == Stores.EMPTY) {
            return Ledger.savedBy(self);
        } else if (script.stores() == Stores.WIPED && isTamperedWith(self) && self.incarnation() > 0) {
            return Optional.empty();
        }
        Optional<Ledger> saved = script.stores() == Stores.RESTORED && isTamperedWith(self)
                ? backups(self).restored(Seats.of(self))
                : Ledger.savedBy(self);
        List<Long> founders = LongStream.range(0, Seats.of(self).size()).boxed().toList();
        return saved.or(
                () -> Optional.of(Ledger.of(Memory.empty(self.position()).adopting(Charter.founding(founders, 1)))));
    }

    private static Backups backups(Self self) {
        return self.saved(Backups.class).orElse(Backups.NONE);
    }

    private static State retire(Effects<Message, Notice> effects) {
        effects.output(new Notice.Retired());
        return new State(new DriftingClock(Duration.ZERO, 1), false, Optional.empty());
    }

    private final class Stage extends LayerEffects<Message, Notice> {
        private final DriftingClock clock;
        private final boolean cutOff;
        private final Effects<Message, Notice> engine;

        Stage(State state, Effects<Message, Notice> engine) {
            super(engine);
            this.clock = state.clock();
            this.cutOff = state.cutOff();
            this.engine = engine;
        }

        @Override
        public void send(Port port, Message message) {
            if (!cutOff) {
                engine.send(port, message);
            }
        }

        /** Notices that nobody judges are left out, since each would make the checker tell more states apart. */
        @Override
        public void output(Notice notice) {
            if (notice instanceof Notice.Gained gained) {
                engine.setTimer(new Tenure(gained.election(), gained.token()), timing.lease());
                engine.output(new Notice.Gained(
                        gained.election(), gained.token(), engine.now(), clock.realTime(gained.until())));
            } else if (notice instanceof Notice.Renewed renewed) {
                engine.output(new Notice.Renewed(clock.realTime(renewed.until())));
            } else if (notice instanceof Notice.Lost lost) {
                engine.cancelTimer(new Tenure(lost.election(), lost.token()));
                engine.output(lost);
            } else if (notice instanceof Notice.Chartered || notice instanceof Notice.RolledBack) {
                engine.output(notice);
            }
        }

        @Override
        public void save(Object value) {
            var ledger = (Ledger) value;
            if (script.stores() != Stores.RESTORED) {
                engine.save(ledger);
            } else if (isTamperedWith(self())) {
                engine.save(backups(self()).saving(ledger));
            } else {
                engine.save(ledger);
                ledger.seen().forEach((store, seen) -> tellBackups(store, seen));
            }
        }

        private void tellBackups(long store, Progress seen) {
            Seats seats = Seats.of(self());
            if (store % seats.size() == 0) {
                send(seats.port(0), new Message.Recollection(store, OFFSTAGE, seen, Optional.empty()));
            }
        }

        @Override
        public void setTimer(Timer timer, Duration delay) {
            engine.setTimer(timer, clock.realSpan(delay));
        }

        @Override
        public Duration now() {
            return clock.readAt(engine.now());
        }

        State leaving(Voter.State me) {
            return voter.isFinished(me) ? retire(engine) : new State(clock, cutOff, Optional.of(me));
        }
    }
}
