package dev.hustings.views;

import dev.hustings.consensus.Ballot;
import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Effects;
import dev.hustings.views.Attempt.Lock;
import dev.hustings.views.GroupMessage.Presence;
import dev.hustings.views.StrongMessage.Part;
import dev.hustings.views.StrongMessage.Plan;
import dev.hustings.views.StrongMessage.Poll;
import dev.hustings.views.StrongMessage.Prepare;
import dev.hustings.views.StrongMessage.Question;
import dev.hustings.views.StrongMessage.Resolution;
import dev.hustings.views.StrongMessage.Standpoint;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Strong-partial view changes. Each is an {@link Attempt}, which all its members install or none does, so concurrent
 * views are disjoint. A member is locked on one attempt at a time, and blocks while it can reach neither a majority of
 * that attempt's members nor one who knows its outcome, as Corollary 6.1 says it must. The others go on without it.
 */
class StrongStep extends Step<Standpoint, StrongStep.State> {
    /**
     * @param stuck whether the application has been told that I am blocked
     * @param resting whether an attempt has aborted since the last tick; the next one waits for a tick
     * @param askedForFlush whether I have asked for the flush that is due
     */
    record State(
            Optional<Lock> lock,
            long height,
            boolean stuck,
            boolean resting,
            boolean askedForFlush,
            Accord accord,
            Archive archive) {
        static final State INITIAL = new State(Optional.empty(), 0, false, false, false, Accord.FULL, Archive.EMPTY);
    }

    private Optional<Lock> lock;
    private long height;
    private boolean stuck;
    private boolean resting;
    private boolean askedForFlush;
    private Accord accord;
    private Archive archive;

    StrongStep(Endpoint<Standpoint, State> state, GroupSettings settings, Effects<GroupMessage, GroupEvent> effects) {
        super(state, settings, effects);
        lock = state.change().lock;
        height = state.change().height;
        stuck = state.change().stuck;
        resting = state.change().resting;
        askedForFlush = state.change().askedForFlush;
        accord = state.change().accord;
        archive = state.change().archive;
    }

    @Override
    protected boolean isFrozen() {
        return lock.isPresent();
    }

    @Override
    protected IntFunction<Standpoint> status(Presence presence) {
        IntSet circle = circle();
        var welcoming = new Standpoint(presence, height, stuck, isFlushDue(), true);
        var shunning = new Standpoint(presence, height, stuck, isFlushDue(), false);
        return peer -> circle.contains(peer) ? welcoming : shunning;
    }

    @Override
    protected void onMessage(int from, GroupMessage message) {
        if (message instanceof Standpoint standpoint) {
            hear(from, standpoint);
        } else if (message instanceof Resolution resolution) {
            if (isLockedOn(resolution.attempt())) {
                work(attempt -> attempt.resolve(resolution.plan()));
            }
        } else if (message instanceof Question question && question.topic().restarts() == me.restarts()) {
            answer(from, question);
        }
    }

    @Override
    protected void onStatus(int from, Standpoint status, Optional<Standpoint> earlier) {
        if (earlier.isPresent() && earlier.get().saysTheSameAs(status)) {
            return;
        }
        boolean wasAvailable = earlier.map(Standpoint::isAvailable).orElse(true);
        Member was = earlier.map(known -> known.presence().member()).orElse(Member.first(from));
        if (!was.equals(status.presence().member()) || wasAvailable != status.isAvailable()) {
            reconsider();
        } else if (leader() == me.position()) {
            lead();
        }
    }

    @Override
    protected void onSuspicions(IntSet fresh) {
        reconsider();
    }

    @Override
    protected void onData() {
        work(Attempt::checkHoldings);
    }

    @Override
    protected void onFlushDue() {
        if (!askedForFlush) {
            askedForFlush = true;
            prompt();
        }
    }

    @Override
    protected void onTick() {
        accord = accord.afterTick(me.position(), peers);
        resting = false;
        work(Attempt::tick);
        lead();
    }

    /** The archive stays, since members that are still locked may ask this process what it knew. */
    @Override
    protected void onLeft() {
        askedForFlush = false;
        accord = Accord.FULL;
    }

    @Override
    protected State change() {
        return new State(lock, height, stuck, resting, askedForFlush, accord, archive);
    }

    private void reconsider() {
        work(Attempt::reconsider);
        checkStuck();
        prompt();
    }

    /** Gets a change under way without waiting for a tick. */
    private void prompt() {
        if (leader() == me.position()) {
            lead();
        } else {
            sendStatus(IntSet.of(leader()));
        }
    }

    IntSet circle() {
        return accord.circle(me.position(), peers);
    }

    private int leader() {
        return circle().first();
    }

    /** The least member of the view that should be starts an attempt on it, if it is not the view that is. */
    private void lead() {
        if (lock.isPresent() || resting || standing == Endpoint.Standing.OUTSIDE) {
            return;
        }
        accord.target(me.position(), peers)
                .filter(target -> target.first() == me.position())
                .ifPresent(target -> {
                    List<Standpoint> others = target.without(me.position()).stream()
                            .mapToObj(peers::heardFrom)
                            .toList();
                    List<Member> members = Stream.concat(
                                    Stream.of(me),
                                    others.stream().map(peer -> peer.presence().member()))
                            .toList();
                    if (!members.equals(view().members())
                            || isFlushDue()
                            || others.stream().anyMatch(this::needsChange)) {
                        lockOn(new View(archive.nextAttemptOf(me), members));
                    }
                });
    }

    private boolean needsChange(Standpoint peer) {
        return peer.height() > height
                || (peer.wantsFlush() && peer.presence().view().equals(view().id()));
    }

    private void answer(int from, Question question) {
        ViewId attempt = question.topic().attempt();
        if (isLockedOn(attempt)) {
            work(locked -> locked.receive(from, question));
        } else if (question instanceof Prepare prepare && mayLock(prepare.view())) {
            lockOn(prepare.view());
        } else if (!(question instanceof Poll poll && poll.ballot() instanceof Ballot.Decide<?>)) {
            archive = archive.closing(attempt);
            send(from, new Resolution(attempt, archive.planOf(attempt)));
        }
    }

    private boolean mayLock(View next) {
        return lock.isEmpty() && archive.isOpen(next.id()) && next.contains(me) && peers.lostOf(next) == 0;
    }

    private boolean isLockedOn(ViewId attempt) {
        return lock.isPresent() && lock.get().view().id().equals(attempt);
    }

    private void lockOn(View next) {
        archive = archive.closing(next.id());
        lock = Optional.of(Attempt.lock(next, me, traffic.log(), height));
        work(Attempt::tick);
    }

    /** Lets the attempt that I am locked on act, and finishes it if that resolves it. */
    private void work(Consumer<Attempt> action) {
        if (lock.isEmpty()) {
            return;
        }
        Attempt attempt = resume(lock.get());
        action.accept(attempt);
        lock = Optional.of(attempt.lock());
        if (attempt.stage instanceof Attempt.Resolved resolved) {
            lock = Optional.empty();
            checkStuck();
            resting = resolved.plan().isEmpty();
            resolved.plan().ifPresent(this::carryOut);
        }
    }

    protected Attempt resume(Lock held) {
        return new Attempt(this, held);
    }

    protected void carryOut(Plan plan) {
        archive = archive.with(plan);
        height = plan.height();
        askedForFlush = false;
        Part mine = plan.partOf(me.position());
        View next = plan.view();
        if (mine.splitsFirst()) {
            var id = new ViewId(
                    next.id().author(), next.id().number(), 1 + mine.voters().first());
            install(new View(id, next.membersAt(mine.voters())), mine.cut());
        }
        install(next, mine.splitsFirst() ? Cut.EMPTY : mine.cut());
    }

    private void checkStuck() {
        Optional<View> hopeless = lock.map(Lock::view).filter(pending -> 2 * peers.lostOf(pending) >= pending.size());
        if (hopeless.isPresent() != stuck) {
            stuck = !stuck;
            effects.output(hopeless.<GroupEvent>map(GroupEvent.Blocked::new).orElseGet(GroupEvent.Resumed::new));
        }
    }
}
