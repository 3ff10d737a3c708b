package dev.hustings.views;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.layers.Window;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Effects;
import dev.hustings.views.GroupMessage.Ack;
import dev.hustings.views.GroupMessage.Batch;
import dev.hustings.views.GroupMessage.Data;
import dev.hustings.views.GroupMessage.Fetch;
import dev.hustings.views.ViewLog.Feed;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Reliable multicast within one view, during one step. Holding a batch is kept apart from delivering it, so a member
 * that is frozen by a view change can gather what it lacks, and yet deliver no more than the change decides.
 *
 * <p>A message goes out at once while the sender's window has room; otherwise it waits in the backlog, and goes in one
 * batch with those behind it. A member that is down fills the window, and so holds senders back until a view excludes it.
 */
final class Multicaster {
    /**
     * What is kept between steps.
     *
     * @param previous the log of my last view, for members that have yet to leave it
     * @param sent how many messages this incarnation has multicast
     * @param awaited for each of my batches that is not stable, who has yet to acknowledge it
     * @param overdue my batches up to this index were sent before the last tick
     * @param undelivered senders of whom I hold more than I have delivered
     * @param asked senders whom I have asked to fill their present gap, since the last tick
     * @param early senders whose batches I dropped because they were of another view
     */
    record State(
            ViewLog log,
            Optional<ViewLog> previous,
            Backlog backlog,
            long sent,
            List<IntSet> awaited,
            long overdue,
            IntSet undelivered,
            IntSet asked,
            IntSet early) {
        static State in(View view) {
            IntSet none = IntSet.EMPTY;
            return new State(ViewLog.of(view), Optional.empty(), Backlog.EMPTY, 0, List.of(), 0, none, none, none);
        }
    }

    private final Window window;
    private final Seats seats;
    private final Effects<GroupMessage, GroupEvent> effects;
    private ViewLog log;
    private Optional<ViewLog> previous;
    private Backlog backlog;
    private long sent;
    private List<IntSet> awaited;
    private long overdue;
    private IntSet undelivered;
    private IntSet asked;
    private IntSet early;

    Multicaster(State state, Window window, Seats seats, Effects<GroupMessage, GroupEvent> effects) {
        this.window = window;
        this.seats = seats;
        this.effects = effects;
        log = state.log;
        previous = state.previous;
        backlog = state.backlog;
        sent = state.sent;
        awaited = state.awaited;
        overdue = state.overdue;
        undelivered = state.undelivered;
        asked = state.asked;
        early = state.early;
    }

    State state() {
        return new State(log, previous, backlog, sent, awaited, overdue, undelivered, asked, early);
    }

    ViewLog log() {
        return log;
    }

    Backlog backlog() {
        return backlog;
    }

    long sent() {
        return sent;
    }

    /** Whether the whole view has delivered all that I was given. */
    boolean isDrained() {
        return backlog.isEmpty() && awaited.isEmpty();
    }

    void accept(List<Payload> payloads) {
        backlog = backlog.plus(payloads);
    }

    /** Delivers what is held, and sends what the window allows. A member that is frozen must not call this. */
    void flow() {
        for (int sender = undelivered.first(); sender >= 0; sender = undelivered.after(sender)) {
            deliver(sender, log.feed(sender).held());
            acknowledge(sender);
        }
        undelivered = IntSet.EMPTY;
        while (!backlog.isEmpty() && awaited.size() < window.batches()) {
            multicast(takeBatch());
        }
    }

    void receive(int from, Data data) {
        int sender = data.sender();
        if (!data.view().equals(log.view().id())) {
            early = early.with(sender);
            return;
        }
        Feed feed = log.feed(sender).stableTo(data.stable());
        if (data.index() == feed.held() + 1) {
            feed = feed.holding(data.batch());
            undelivered = undelivered.with(sender);
            asked = asked.without(sender);
        } else if (data.index() <= feed.delivered() && from == sender) {
            acknowledge(sender);
        } else if (data.index() > feed.held() && !asked.contains(sender)) {
            asked = asked.with(sender);
            send(from, new Fetch(data.view(), sender, feed.held()));
        }
        log = log.with(sender, feed);
    }

    void receive(int from, Ack ack) {
        if (ack.view().equals(log.view().id())) {
            long stable = log.feed(seats.me()).stable();
            IntSet[] rest = awaited.toArray(new IntSet[0]);
            for (int i = 0; i < ack.batches() - stable; i++) {
                rest[i] = rest[i].without(from);
            }
            await(rest);
        }
    }

    void receive(int from, Fetch fetch) {
        ViewLog source = fetch.view().equals(log.view().id()) ? log : previous.orElse(log);
        if (fetch.view().equals(source.view().id())) {
            Feed feed = source.feed(fetch.sender());
            for (long index = Math.max(fetch.after(), feed.stable()) + 1; index <= feed.held(); index++) {
                send(from, source.data(fetch.sender(), index));
            }
        }
    }

    /** Lets go of the batches that their sender reports to be stable. */
    void prune(GroupMessage.Presence presence) {
        if (presence.stable() > 0 && presence.view().equals(log.view().id())) {
            int sender = presence.member().position();
            log = log.with(sender, log.feed(sender).stableTo(presence.stable()));
        }
    }

    /** Sends again each batch that has waited a whole tick for a member in reach. */
    void tick(IntSet reach) {
        Feed mine = log.feed(seats.me());
        for (long index = mine.stable() + 1; index <= overdue; index++) {
            sendTo(awaited.get((int) (index - mine.stable() - 1)).intersection(reach), log.data(seats.me(), index));
        }
        overdue = mine.held();
        asked = IntSet.EMPTY;
    }

    /** Asks the holders for what I lack of the cut. */
    void fetch(Cut cut) {
        for (Cut.Mark mark : log.lacks(cut)) {
            send(
                    mark.holder(),
                    new Fetch(
                            log.view().id(),
                            mark.sender(),
                            log.feed(mark.sender()).held()));
        }
    }

    /** Delivers the rest of the cut, which must be held, and moves on. */
    void enter(View next, Cut cut) {
        cut.marks().forEach(mark -> deliver(mark.sender(), mark.batches()));
        previous = Optional.of(log);
        log = ViewLog.of(next);
        awaited = List.of();
        overdue = 0;
        undelivered = IntSet.EMPTY;
        asked = IntSet.EMPTY;
    }

    /** Asks members that entered this view before me for what they have already sent, which saves waiting a tick. */
    void fetchEarly() {
        early.intersection(log.view().positions())
                .without(seats.me())
                .forEach(sender -> send(sender, new Fetch(log.view().id(), sender, 0)));
        early = IntSet.EMPTY;
    }

    private List<Payload> takeBatch() {
        List<Payload> batch = backlog.first(window.weight());
        backlog = backlog.withoutFirst(batch.size());
        return batch;
    }

    private void multicast(List<Payload> payloads) {
        int me = seats.me();
        Feed mine = log.feed(me).holding(new Batch(sent + 1, payloads));
        log = log.with(me, mine);
        sent += payloads.size();
        effects.output(new GroupEvent.Sent(payloads.size()));
        deliver(me, mine.held());
        IntSet others = log.view().positions().without(me);
        sendTo(others, log.data(me, mine.held()));
        IntSet[] more = awaited.toArray(new IntSet[awaited.size() + 1]);
        more[awaited.size()] = others;
        await(more);
    }

    private void await(IntSet[] batches) {
        int done = 0;
        while (done < batches.length && batches[done].isEmpty()) {
            done++;
        }
        awaited = List.of(done == 0 ? batches : Arrays.copyOfRange(batches, done, batches.length));
        if (done > 0) {
            Feed mine = log.feed(seats.me());
            log = log.with(seats.me(), mine.stableTo(mine.stable() + done));
        }
    }

    private void deliver(int sender, long last) {
        Feed feed = log.feed(sender);
        for (long index = feed.delivered() + 1; index <= last; index++) {
            Batch batch = feed.batch(index);
            effects.output(new GroupEvent.Delivered(log.view().at(sender), batch.first(), batch.payloads()));
        }
        log = log.with(sender, feed.deliveredTo(Math.max(last, feed.delivered())));
    }

    private void acknowledge(int sender) {
        send(sender, new Ack(log.view().id(), log.feed(sender).delivered()));
    }

    private void sendTo(IntSet members, Data data) {
        members.forEach(member -> send(member, data));
    }

    private void send(int position, GroupMessage message) {
        effects.send(seats.port(position), message);
    }
}
