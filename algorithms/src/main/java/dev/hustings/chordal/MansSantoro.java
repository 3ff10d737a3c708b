package dev.hustings.chordal;

import dev.hustings.chordal.Message.Backtrack;
import dev.hustings.chordal.Message.MoveWarrior;
import dev.hustings.chordal.Message.NewStatus;
import dev.hustings.chordal.Message.Request;
import dev.hustings.chordal.Message.Surrender;
import dev.hustings.chordal.Message.Termination;
import dev.hustings.chordal.Node.Attack;
import dev.hustings.chordal.Role.Attacking;
import dev.hustings.chordal.Role.Citizen;
import dev.hustings.chordal.Role.Done;
import dev.hustings.chordal.Role.Ready;
import dev.hustings.chordal.Role.Yielded;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Mans and Santoro (1994), section 2. Each starter is a kingdom, whose one warrior walks its spanning tree depth first
 * and attacks over links that leave it. The warrior knows the members by offset, so it never tries a link that stays
 * inside. The stronger of two kingdoms absorbs the other, and the loser's warrior serves both. The last kingdom in a
 * component ends the election when it holds everyone, or when its warrior has backtracked to the king.
 *
 * <p>Numbers in brackets are the handlers of the paper's appendix.
 */
class MansSantoro implements Protocol<Node, Message, Membership> {
    private static final Role YIELDED = new Yielded();
    private static final Node DONE = Node.of(new Status(0, 0), new Done());

    private final Chords chords;
    private final Role alone;

    MansSantoro(Chords chords) {
        this.chords = chords;
        this.alone = new Ready(Members.alone(chords.ringSize()));
    }

    @Override
    public Node start(Self self, Effects<Message, Membership> effects) {
        return settle(kingdom(self, 0), effects);
    }

    // At level 0, as in (0), a sleeper would tie with its attacker and raise the level, against Lemma 2.1.
    @Override
    public Node wake(Self self, Effects<Message, Membership> effects) {
        return kingdom(self, -1);
    }

    @Override
    public Node receive(Node me, Port from, Message message, Effects<Message, Membership> effects) {
        return settle(handle(me, from, message, effects), effects);
    }

    @Override
    public Node sendFailed(Node me, Port port, Message message, Effects<Message, Membership> effects) {
        // An attack that was interrupted and resumed fails twice on one chord.
        if (me.chord() == chords.count() || !port.equals(chords.port(me.chord()))) {
            return me;
        }
        Role role = me.role() instanceof Attacking attacking ? new Ready(attacking.members()) : me.role();
        return settle(me.atChord(me.chord() + 1).with(role), effects);
    }

    @Override
    public boolean isFinished(Node me) {
        return me.role() instanceof Done;
    }

    Node kingdom(Self self, int level) {
        return Node.of(new Status(level, self.id()), alone);
    }

    Node handle(Node me, Port from, Message message, Effects<Message, Membership> effects) {
        if (message instanceof Request request) {
            return request(me, new Attack(from, request.status()), effects);
        } else if (message instanceof Surrender surrender) {
            return surrender(me, from, surrender.level(), transpose(surrender.members(), from), effects);
        } else if (message instanceof NewStatus news) {
            Members members = news.members() == null ? null : transpose(news.members(), from);
            return newStatus(me, from, news.status(), members, effects);
        } else if (message instanceof MoveWarrior move) {
            return becomeWarrior(me, transpose(move.members(), from));
        } else if (message instanceof Backtrack back) {
            return becomeWarrior(me.with(me.tree().closing(from)), transpose(back.members(), from));
        }
        Termination end = (Termination) message;
        return terminate(me, from, end.king(), transpose(end.members(), from), effects);
    }

    /** (1) and (6): a weaker attack is killed, and a stronger one is served when no other is. */
    private Node request(Node me, Attack attack, Effects<Message, Membership> effects) {
        if (!attack.status().beats(me.status())) {
            return me;
        } else if (me.serving() != null) {
            return me.delaying(me.delayed().plus(attack));
        } else if (me.role() instanceof Citizen citizen) {
            effects.send(citizen.toWarrior(), new Request(attack.status()));
            return me.serving(attack);
        }
        Members members = me.role() instanceof Ready ready ? ready.members() : ((Attacking) me.role()).members();
        effects.send(attack.from(), new Surrender(me.status().level(), members));
        return me.serving(attack).with(YIELDED);
    }

    /** (2) and (8). */
    private Node surrender(Node me, Port from, int level, Members beaten, Effects<Message, Membership> effects) {
        if (me.role() instanceof Attacking attacking) {
            Status status = me.status();
            if (level == status.level()) {
                status = status.promoted();
                broadcast(me, from, new NewStatus(status, null), effects);
            }
            Node winner = me.with(status).with(me.tree().withBranch(from));
            return handOver(
                    winner, from, new NewStatus(status, attacking.members().plus(beaten)), effects);
        } else if (me.role() instanceof Yielded) {
            return me.with(me.tree().withBranch(from)).with(new Citizen(from, beaten));
        }
        // Only a link that dies in mid-run can bring a surrender that nobody awaits.
        if (me.serving() != null) {
            effects.send(me.serving().from(), new Surrender(level, beaten));
        }
        return me;
    }

    /** (3) and (7). */
    Node newStatus(
            Node before, Port from, Status status, @Nullable Members members, Effects<Message, Membership> effects) {
        Tree tree = before.tree().branches().contains(from)
                ? before.tree()
                : before.tree().withBranch(from);
        // (3) waits for a greater status, but a stronger winner sends the very status that it attacked with.
        Attack serving = before.serving();
        var me = new Node(
                status,
                before.role(),
                status.king() == before.status().king() ? tree : tree.withParent(from),
                before.chord(),
                serving != null && serving.status().beats(status) ? serving : null,
                before.delayed());
        var news = new NewStatus(status, null);
        if (members == null || !(me.role() instanceof Citizen citizen)) {
            broadcast(me, from, news, effects);
            return members == null ? me : me.with(new Ready(members));
        }
        // (3) overwrites the list, which loses a late win.
        Members all = citizen.lateWin() == null ? members : members.plus(citizen.lateWin());
        for (Port branch : tree.branches()) {
            if (!branch.equals(from)) {
                effects.send(branch, branch.equals(citizen.toWarrior()) ? new NewStatus(status, all) : news);
            }
        }
        return citizen.lateWin() == null ? me : me.with(new Citizen(citizen.toWarrior(), null));
    }

    /** (4) and (5), which forget to keep the list. An attack that was passed on has crossed the warrior on the link. */
    Node becomeWarrior(Node me, Members members) {
        Node warrior = me.with(new Ready(members));
        return me.serving() == null
                ? warrior
                : warrior.serving(null).delaying(me.delayed().plus(0, me.serving()));
    }

    /** Ends every step, where the appendix looks at delayed attacks only in (7). They come before a warrior's own. */
    Node settle(Node before, Effects<Message, Membership> effects) {
        Node me = before;
        while (me.serving() == null && !me.delayed().isEmpty()) {
            me = request(me.withoutFirstDelayed(), me.delayed().get(0), effects);
        }
        return me.role() instanceof Ready ready ? attempt(me, ready.members(), effects) : me;
    }

    /** ATTEMPT. An interrupted attack resumes on its chord: on any other, two attacks would be alive at once. */
    private Node attempt(Node me, Members members, Effects<Message, Membership> effects) {
        if (members.isEveryone()) {
            return terminate(me, null, me.status().king(), members, effects);
        }
        int chord = chords.firstLeaving(members, me.chord());
        if (chord == chords.count()) {
            return backtrack(me.atChord(chord), members, effects);
        }
        effects.send(chords.port(chord), new Request(me.status()));
        return me.atChord(chord).with(new Attacking(members));
    }

    /** BTRACK, but only when no chord is left, and the sender stops being a warrior. */
    Node backtrack(Node me, Members members, Effects<Message, Membership> effects) {
        Port child = me.tree().openChild();
        Port parent = me.tree().parent();
        if (child != null) {
            return handOver(me, child, new MoveWarrior(members), effects);
        } else if (parent != null) {
            return handOver(me, parent, new Backtrack(members), effects);
        }
        return terminate(me, null, me.status().king(), members, effects);
    }

    /** (10). */
    private static Node terminate(
            Node me, @Nullable Port from, long king, Members members, Effects<Message, Membership> effects) {
        effects.output(new Membership(king, members));
        broadcast(me, from, new Termination(king, members), effects);
        return DONE;
    }

    private static Node handOver(Node me, Port port, Message message, Effects<Message, Membership> effects) {
        effects.send(port, message);
        return me.with(new Citizen(port, null));
    }

    private static void broadcast(
            Node me, @Nullable Port except, Message message, Effects<Message, Membership> effects) {
        List<Port> branches = me.tree().branches();
        for (int index = 0; index < branches.size(); index++) {
            if (!branches.get(index).equals(except)) {
                effects.send(branches.get(index), message);
            }
        }
    }

    private Members transpose(Members sendersView, Port from) {
        return sendersView.seenFrom(-chords.offsetOf(from));
    }
}
