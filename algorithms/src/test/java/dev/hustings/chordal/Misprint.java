package dev.hustings.chordal;

import dev.hustings.chordal.Role.Attacking;
import dev.hustings.chordal.Role.Citizen;
import dev.hustings.chordal.Role.Ready;
import dev.hustings.chordal.Role.Yielded;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.util.function.Function;

/** The election with one rule as the paper's appendix prints it, and every other repair in place. */
enum Misprint {
    /** (4) calls ATTEMPT and then BTRACK. */
    BACKTRACKS_WHILE_ATTACKING(chords -> new MansSantoro(chords) {
        @Override
        public Node receive(Node before, Port from, Message message, Effects<Message, Membership> effects) {
            Node me = super.receive(before, from, message, effects);
            return message instanceof Message.Backtrack && me.role() instanceof Attacking attacking
                    ? backtrack(me, attacking.members(), effects)
                    : me;
        }
    }),

    /** (4) and (5) go on with the list that the processor had before. */
    FORGETS_THE_LIST_RECEIVED(Forgetful::new),

    /** (3) replaces the list. */
    OVERWRITES_A_LATE_WIN(chords -> new MansSantoro(chords) {
        @Override
        Node newStatus(Node me, Port from, Status status, Members members, Effects<Message, Membership> effects) {
            Role role = me.role() instanceof Citizen citizen ? new Citizen(citizen.toWarrior(), null) : me.role();
            return super.newStatus(me.with(role), from, status, members, effects);
        }
    }),

    /** ATTEMPT selects an unused chord, and the chord of an interrupted attack has been used. */
    RESUMES_ON_ANOTHER_CHORD(chords -> new MansSantoro(chords) {
        @Override
        public Node receive(Node before, Port from, Message message, Effects<Message, Membership> effects) {
            Node me = super.receive(before, from, message, effects);
            boolean interrupted = before.role() instanceof Attacking && me.role() instanceof Yielded;
            return interrupted
                            && chords.firstLeaving(((Attacking) before.role()).members(), me.chord() + 1)
                                    < chords.count()
                    ? me.atChord(me.chord() + 1)
                    : me;
        }
    }),

    /** BTRACK does not change the sender's state, so it answers attacks itself. */
    STAYS_A_WARRIOR_AFTER_BTRACK(chords -> new MansSantoro(chords) {
        @Override
        Node backtrack(Node before, Members members, Effects<Message, Membership> effects) {
            Node me = super.backtrack(before, members, effects);
            return isFinished(me) ? me : me.with(new Attacking(members));
        }
    }),

    /** (3) ends the wait only if ReqStatus is less than the new status. */
    WAITS_FOR_A_GREATER_STATUS(chords -> new MansSantoro(chords) {
        @Override
        Node newStatus(Node before, Port from, Status status, Members members, Effects<Message, Membership> effects) {
            Node me = super.newStatus(before, from, status, members, effects);
            boolean equal =
                    before.serving() != null && before.serving().status().equals(status);
            return equal && before.role() instanceof Citizen ? me.serving(before.serving()) : me;
        }
    }),

    /** (3) has no "accept delayed messages". */
    CITIZEN_IGNORES_DELAYED_ATTACKS(chords -> new MansSantoro(chords) {
        @Override
        Node settle(Node me, Effects<Message, Membership> effects) {
            return me.role() instanceof Citizen ? me : super.settle(me, effects);
        }
    }),

    /** (5), unlike (4), does not look at its substate. */
    IGNORES_AN_ATTACK_IT_PASSED_ON(chords -> new MansSantoro(chords) {
        @Override
        Node handle(Node before, Port from, Message message, Effects<Message, Membership> effects) {
            Node me = super.handle(before, from, message, effects);
            return message instanceof Message.MoveWarrior ? before.with(me.role()) : me;
        }
    });

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final Function<Chords, Protocol<?, ?, Membership>> protocol;

    Misprint(Function<Chords, Protocol<?, ?, Membership>> protocol) {
        this.protocol = protocol;
    }

    Protocol<?, ?, Membership> on(Chords chords) {
        return protocol.apply(chords);
    }

    /** Keeps the list with which each processor last attacked, and uses it when the warrior's role comes back. */
    private record Forgetful(MansSantoro repaired) implements Protocol<Forgetful.State, Message, Membership> {
        record State(Node node, Members list) {
            State then(Node next) {
                return new State(next, next.role() instanceof Attacking attacking ? attacking.members() : list);
            }
        }

        Forgetful(Chords chords) {
            this(new MansSantoro(chords));
        }

        @Override
        public State start(Self self, Effects<Message, Membership> effects) {
            return wake(self, effects).then(repaired.start(self, effects));
        }

        @Override
        public State wake(Self self, Effects<Message, Membership> effects) {
            Node node = repaired.wake(self, effects);
            return new State(node, ((Ready) node.role()).members());
        }

        @Override
        public State receive(State me, Port from, Message message, Effects<Message, Membership> effects) {
            Node node = repaired.handle(me.node(), from, message, effects);
            boolean moved = message instanceof Message.Backtrack || message instanceof Message.MoveWarrior;
            return me.then(repaired.settle(moved ? node.with(new Ready(me.list())) : node, effects));
        }

        @Override
        public State sendFailed(State me, Port port, Message message, Effects<Message, Membership> effects) {
            return me.then(repaired.sendFailed(me.node(), port, message, effects));
        }

        @Override
        public boolean isFinished(State me) {
            return repaired.isFinished(me.node());
        }
    }
}
