package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Effects;
import dev.hustings.views.GroupMessage.Presence;
import dev.hustings.views.QuasiMessage.Entry;
import dev.hustings.views.QuasiMessage.Merge;
import dev.hustings.views.QuasiMessage.Pledge;
import dev.hustings.views.QuasiMessage.Report;
import dev.hustings.views.QuasiMessage.Split;
import dev.hustings.views.QuasiMessage.StampedView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Quasi-strong view changes, in two message delays and without waiting for a suspect. A member pledges the next view to
 * everyone, and installs it on seeing the same pledge from all its members. Within one view a member's pledges only
 * shrink, so two successors of a view that share a member are nested. A view may name a member that never installs it.
 *
 * <p>Each rule looks only at the peers of whom there is {@code news}, so that a report costs the same in a large group.
 */
class QuasiStep extends Step<Report, QuasiStep.State> {
    /**
     * @param awaited the other members of my pledge whose latest reports do not match it
     * @param due a view that I will enter as soon as I hold the messages that precede it
     */
    record State(long stamp, Entry entry, Optional<Pledge> pledge, IntSet awaited, Optional<Entry> due) {
        static State in(View view) {
            var entry = new Entry(StampedView.initial(view), Map.of());
            return new State(0, entry, Optional.empty(), IntSet.EMPTY, Optional.empty());
        }
    }

    private long announcedStamp;
    private long stamp;
    private Entry entry;
    private Optional<Pledge> pledge;
    private IntSet awaited;
    private Optional<Entry> due;

    QuasiStep(Endpoint<Report, State> state, GroupSettings settings, Effects<GroupMessage, GroupEvent> effects) {
        super(state, settings, effects);
        stamp = state.change().stamp;
        announcedStamp = stamp;
        entry = state.change().entry;
        pledge = state.change().pledge;
        awaited = state.change().awaited;
        due = state.change().due;
    }

    @Override
    protected boolean isFrozen() {
        return pledge.isPresent();
    }

    @Override
    protected IntFunction<Report> status(Presence presence) {
        Cut delivered = pledge.isPresent() ? traffic.log().delivered(me.position()) : Cut.EMPTY;
        var report = new Report(presence, stamp, entry, pledge, delivered);
        return peer -> report;
    }

    @Override
    protected void onMessage(int from, GroupMessage message) {
        hear(from, (Report) message);
    }

    @Override
    protected void onStatus(int from, Report report, Optional<Report> earlier) {
        boolean same = earlier.isPresent()
                && earlier.get().stamp() == report.stamp()
                && earlier.get().presence().member().equals(report.presence().member())
                && earlier.get().presence().reach().equals(report.presence().reach());
        boolean bothIdle = pledge.isEmpty() && report.pledge().isEmpty() && report.shows(entry.view());
        if (!same && !bothIdle) {
            settle(IntSet.of(from));
        }
    }

    @Override
    protected void onSuspicions(IntSet fresh) {
        settle(fresh);
    }

    @Override
    protected void onData() {
        settle(IntSet.EMPTY);
    }

    @Override
    protected void onFlushDue() {
        pledge(new Split(entry.view().positions()));
        settle(everyoneElse());
    }

    @Override
    protected void onTick() {
        due.ifPresent(next -> traffic.fetch(cutBefore(next)));
        if (pledge.isEmpty() && peers.reach().first() == me.position() && peers.hasHeardAllInReach()) {
            MergeOffer.of(me, entry.view(), peers).ifPresent(merge -> {
                pledge(merge);
                settle(everyoneElse());
            });
        }
    }

    @Override
    protected void onLeft() {
        announcedStamp = stamp;
        entry = State.in(view()).entry;
    }

    @Override
    protected State change() {
        announce();
        return new State(stamp, entry, pledge, awaited, due);
    }

    private void settle(IntSet firstNews) {
        IntSet news = firstNews;
        while (standing != Endpoint.Standing.OUTSIDE
                && (due.isPresent()
                        ? enter(due.get())
                        : catchUp(news) || complete(news) || split(news) || merge(news))) {
            news = everyoneElse();
        }
    }

    /** Someone has installed the view that I pledged. */
    private boolean catchUp(IntSet news) {
        return pledge.isPresent()
                && reports(news)
                        .filter(report -> report.entry().view().stampOf(me) == stamp)
                        .findFirst()
                        .map(report -> approach(report.entry()))
                        .isPresent();
    }

    /** Every other member of my pledge has pledged the same. */
    private boolean complete(IntSet news) {
        if (pledge.isEmpty()) {
            return false;
        }
        Pledge mine = pledge.get();
        IntSet matching = IntSet.of(news.stream()
                .filter(peer -> peers.status(peer)
                        .flatMap(report -> mine instanceof Split ? report.pledgeIn(entry.view()) : report.pledge())
                        .equals(pledge)));
        awaited = awaited.union(news.intersection(mine.positions())).minus(matching);
        if (!awaited.isEmpty()) {
            return false;
        }
        var own = new Presence(me, 0, false, view().id(), 0, peers.reach());
        List<Report> all = mine.positions().stream()
                .mapToObj(peer -> peer == me.position() ? status(own).apply(peer) : peers.heardFrom(peer))
                .toList();
        approach(Entry.of(all));
        return true;
    }

    /** Drops those who are lost or gone, and follows those who have dropped others. */
    private boolean split(IntSet news) {
        StampedView current = entry.view();
        IntSet was = splitFrom();
        IntSet kept =
                was.minus(IntSet.of(news.intersection(was).stream().filter(peer -> isOut(view().at(peer), current))));
        boolean must = !kept.equals(was) || (pledge.orElse(null) instanceof Merge merge && isDoomed(merge, news));
        for (Report report : reports(news.intersection(kept)).toList()) {
            int peer = report.presence().member().position();
            if (kept.contains(peer) && report.pledgeIn(current).orElse(null) instanceof Split theirs) {
                kept = theirs.positions().contains(me.position())
                        ? kept.intersection(theirs.positions())
                        : kept.without(peer);
                must = true;
            }
        }
        return must && pledge(new Split(kept));
    }

    /** Answers an offer to merge my view. */
    private boolean merge(IntSet news) {
        if (pledge.isPresent()) {
            return false;
        }
        for (Report report : reports(news).toList()) {
            if (report.pledge().orElse(null) instanceof Merge offer
                    && offer.positions().contains(me.position())
                    && offer.viewOf(me.position()).view().id().equals(view().id())) {
                return pledge(
                        isDoomed(offer, everyoneElse()) ? new Split(entry.view().positions()) : offer);
            }
        }
        return false;
    }

    private boolean isDoomed(Merge merge, IntSet news) {
        return news.intersection(merge.positions()).stream().anyMatch(peer -> {
            StampedView listed = merge.viewOf(peer);
            Member member = listed.view().at(peer);
            // Without the test of the member's own reach, a one-way link would block the merge for ever.
            return isOut(member, listed)
                    || peers.status(member)
                            .filter(report -> !report.presence().reach().containsAll(merge.positions())
                                    || !report.pledgeIn(listed).orElse(merge).equals(merge))
                            .isPresent();
        });
    }

    private Entry approach(Entry next) {
        due = Optional.of(next);
        traffic.fetch(cutBefore(next));
        return next;
    }

    /** Enters the view once I hold its messages, or gives it up once a holder can no longer send them. */
    private boolean enter(Entry next) {
        List<Cut.Mark> lacking = traffic.log().lacks(cutBefore(next));
        if (lacking.isEmpty()) {
            install(next.view().view(), cutBefore(next));
            entry = next;
            pledge = Optional.empty();
            due = Optional.empty();
            stamp++;
            return true;
        }
        IntSet out = IntSet.of(lacking.stream()
                .map(mark -> view().at(mark.holder()))
                .filter(holder -> isOut(holder, next.view()) && isOut(holder, entry.view()))
                .mapToInt(Member::position));
        return !out.isEmpty() && pledge(new Split(splitFrom().minus(out)));
    }

    /** Returns whether the pledge is new. */
    private boolean pledge(Pledge next) {
        if (pledge.equals(Optional.of(next))) {
            return false;
        }
        pledge = Optional.of(next);
        awaited = next.positions().without(me.position());
        due = Optional.empty();
        stamp++;
        return true;
    }

    /** The most that my next split may hold. */
    protected IntSet splitFrom() {
        return pledge.orElse(null) instanceof Split split
                ? split.positions()
                : entry.view().positions();
    }

    protected boolean isOut(Member member, StampedView view) {
        return peers.isLost(member)
                || peers.status(member)
                        .filter(report -> report.isGoneFrom(view))
                        .isPresent();
    }

    private Cut cutBefore(Entry next) {
        return requireNonNull(next.flushed().get(view().id()));
    }

    private Stream<Report> reports(IntSet positions) {
        return positions.stream().mapToObj(peers::status).flatMap(Optional::stream);
    }

    private void announce() {
        if (stamp != announcedStamp) {
            announcedStamp = stamp;
            sendStatus(everyoneElse());
        }
    }
}
