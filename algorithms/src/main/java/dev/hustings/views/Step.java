package dev.hustings.views;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.topology.Port;
import dev.hustings.views.Endpoint.Standing;
import dev.hustings.views.GroupMessage.Presence;
import dev.hustings.views.GroupMessage.Status;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * One step of one process: it unpacks an {@link Endpoint}, handles one event, and packs the next. All that the two
 * protocols share is here, and a subclass adds the way in which views change.
 *
 * @param <S> the subclass's status
 * @param <C> the subclass's state
 */
abstract class Step<S extends Status, C> {
    protected final GroupSettings settings;
    protected final Effects<GroupMessage, GroupEvent> effects;
    protected Member me;
    protected Standing standing;
    protected Peers<S> peers;
    protected Multicaster traffic;

    private final Seats seats;
    private OptionalLong flushAfter;
    private boolean leaving;
    private long serial;
    private boolean installed;

    Step(Endpoint<S, C> state, GroupSettings settings, Effects<GroupMessage, GroupEvent> effects) {
        this.settings = settings;
        this.effects = effects;
        me = state.me();
        seats = new Seats(me.position(), settings.ranks().size());
        standing = state.standing();
        peers = state.peers();
        traffic = new Multicaster(state.traffic(), settings.window(), seats, effects);
        flushAfter = state.flushAfter();
        leaving = state.leaving();
        serial = state.serial();
    }

    /** Whether I have said what I delivered in this view, and so may neither send nor deliver. */
    protected abstract boolean isFrozen();

    /** My status, for each position that it may be sent to. */
    protected abstract IntFunction<S> status(Presence presence);

    /** The peer's status, which is already among {@link #peers}, has replaced an earlier one or none. */
    protected abstract void onStatus(int from, S status, Optional<S> earlier);

    /** A message that is the subclass's own. A status goes on to {@link #hear}. */
    protected abstract void onMessage(int from, GroupMessage message);

    protected abstract void onTick();

    /** My suspicions have changed, and these positions are new among them. */
    protected abstract void onSuspicions(IntSet fresh);

    /** A batch has arrived while I am frozen. */
    protected abstract void onData();

    /** Called in every step that leaves me unfrozen with a flush due. */
    protected abstract void onFlushDue();

    /** I have left, and am a new incarnation with a view of myself alone. */
    protected abstract void onLeft();

    /** The last call of the step. */
    protected abstract C change();

    final void receive(Port port, GroupMessage message) {
        int from = seats.position(port);
        if (message instanceof GroupMessage.Data data) {
            traffic.receive(from, data);
            if (isFrozen()) {
                onData();
            }
        } else if (message instanceof GroupMessage.Ack ack) {
            traffic.receive(from, ack);
        } else if (message instanceof GroupMessage.Fetch fetch) {
            traffic.receive(from, fetch);
        } else {
            onMessage(from, message instanceof GroupMessage.Beat beat ? beat.status() : message);
        }
    }

    final void tick() {
        traffic.tick(peers.reach());
        if (standing != Standing.OUTSIDE) {
            onTick();
        }
    }

    final void suspect(Set<Port> suspected) {
        IntSet before = peers.suspected();
        peers = peers.suspecting(seats.positions(suspected));
        onSuspicions(peers.suspected().minus(before));
    }

    final void input(Input input) {
        if (input instanceof Multicast multicast) {
            offer(multicast.payloads());
        } else if (input == GroupRequest.JOIN) {
            join();
        } else if (input == GroupRequest.LEAVE) {
            leaving = standing != Standing.OUTSIDE;
        } else if (input == GroupRequest.FLUSH) {
            flushAfter = OptionalLong.of(traffic.sent() + traffic.backlog().size());
        } else {
            throw new IllegalArgumentException("a group takes a Multicast or a GroupRequest, not " + input);
        }
    }

    /** Tells everyone my status, as a heartbeat. */
    final void beat() {
        IntFunction<S> status = nextStatus();
        everyoneElse().forEach(peer -> send(peer, new GroupMessage.Beat(status.apply(peer))));
    }

    final Endpoint<S, C> finish() {
        flow();
        if (isFlushDue() && !isFrozen()) {
            onFlushDue();
            flow();
        }
        if (leaving && !isFrozen() && (standing == Standing.JOINING || traffic.isDrained())) {
            leave();
        }
        C change = change();
        return new Endpoint<>(me, standing, change, traffic.state(), flushAfter, leaving, serial, peers);
    }

    protected final View view() {
        return traffic.log().view();
    }

    protected final boolean isFlushDue() {
        return standing == Standing.MEMBER && flushAfter.isPresent() && flushAfter.getAsLong() <= traffic.sent();
    }

    protected final void hear(int from, S status) {
        Optional<S> earlier = peers.status(from);
        if (earlier.isEmpty() || status.presence().follows(earlier.get().presence())) {
            peers = peers.with(from, status);
            traffic.prune(status.presence());
            onStatus(from, status, earlier);
        }
    }

    /** Delivers the rest of the cut, which must be held, and installs the view. */
    protected final void install(View next, Cut cut) {
        View old = view();
        traffic.enter(next, cut);
        installed = true;
        if (standing == Standing.MEMBER || next.size() > 1) {
            standing = Standing.MEMBER;
            // Views grow only by whole views, so a position in both holds the same incarnation.
            List<Member> newcomers = next.membersAt(next.positions().minus(old.positions()));
            effects.output(new GroupEvent.Installed(me, next, newcomers));
            flushAfter = isFlushDue() ? OptionalLong.empty() : flushAfter;
        }
    }

    protected final void send(int position, GroupMessage message) {
        effects.send(seats.port(position), message);
    }

    protected final void sendStatus(IntSet positions) {
        IntFunction<S> status = nextStatus();
        positions.forEach(peer -> send(peer, status.apply(peer)));
    }

    protected final IntSet everyoneElse() {
        return settings.everyone().without(me.position());
    }

    private IntFunction<S> nextStatus() {
        long stable = traffic.log().feed(me.position()).stable();
        return status(new Presence(me, ++serial, standing == Standing.OUTSIDE, view().id(), stable, peers.reach()));
    }

    private void flow() {
        if (installed) {
            installed = false;
            traffic.fetchEarly();
        }
        if (standing == Standing.MEMBER && !isFrozen()) {
            traffic.flow();
        }
    }

    private void offer(List<Payload> payloads) {
        if (standing == Standing.OUTSIDE || leaving) {
            refuse(payloads, GroupEvent.Reason.NOT_A_MEMBER);
        } else if (payloads.size() > settings.backlog() || Payload.largestOf(payloads) > settings.maxPayload()) {
            refuse(payloads, GroupEvent.Reason.TOO_LARGE);
        } else if (payloads.size() > settings.backlog() - traffic.backlog().size()) {
            refuse(payloads, GroupEvent.Reason.BACKLOG_FULL);
        } else {
            traffic.accept(payloads);
        }
    }

    private void refuse(List<Payload> payloads, GroupEvent.Reason reason) {
        effects.output(new GroupEvent.Refused(List.copyOf(payloads), reason));
    }

    private void join() {
        leaving = false;
        if (standing == Standing.OUTSIDE) {
            effects.output(new GroupEvent.Joining(me));
            standing = Standing.JOINING;
            if (settings.everyone().size() == 1) {
                // There is nobody to wait for.
                standing = Standing.MEMBER;
                effects.output(new GroupEvent.Installed(me, view(), List.of()));
            }
            sendStatus(everyoneElse());
        }
    }

    /** The next incarnation's status is what tells the others that this one has gone. */
    private void leave() {
        if (!traffic.backlog().isEmpty()) {
            refuse(traffic.backlog().first(Long.MAX_VALUE), GroupEvent.Reason.NOT_A_MEMBER);
        }
        effects.output(new GroupEvent.Left(me));
        me = me.afterLeaving();
        standing = Standing.OUTSIDE;
        traffic = new Multicaster(Multicaster.State.in(View.initial(List.of(me))), settings.window(), seats, effects);
        flushAfter = OptionalLong.empty();
        leaving = false;
        onLeft();
        sendStatus(everyoneElse());
    }
}
