package dev.hustings.leadership;

import dev.hustings.random.Dice;
import java.util.ArrayList;
import java.util.List;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * All that the voters have agreed on. Each consensus decides one {@link Amendment}, which makes the next charter.
 *
 * @param origin tells this cluster from one that was formed at another time
 * @param epoch rises by one with each amendment
 * @param seats by position
 * @param terms by election; a vacant one has none
 */
public record Charter(long origin, long epoch, List<Seat> seats, PSortedMap<String, Term> terms) {
    /**
     * One position's right to vote and to lead.
     *
     * @param store the identity of the only store that may vote there
     * @param session the epoch in which that position was last deposed. A lease is good for one session.
     */
    public record Seat(long store, long session) {}

    /** Who leads an election. The token is the epoch in which the holder was elected. */
    public record Term(int holder, long token) {}

    static Charter founding(List<Long> stores, long firstToken) {
        return new Charter(
                stores.stream().reduce(0L, Dice::mix),
                firstToken - 1,
                stores.stream().map(store -> new Seat(store, 0)).toList(),
                TreePMap.empty());
    }

    boolean seats(int position, long store) {
        return seats.get(position).store() == store;
    }

    boolean seats(long store) {
        return seats.stream().anyMatch(seat -> seat.store() == store);
    }

    /** Whether the tenant has that position's seat, and is not known to be deposed. */
    boolean isCurrent(int position, Message.Tenant tenant) {
        return seats(position, tenant.store()) && tenant.session() >= sessionOf(position);
    }

    long sessionOf(int position) {
        return seats.get(position).session();
    }

    Charter amended(Amendment change) {
        long next = epoch + 1;
        List<Seat> changed = new ArrayList<>(seats);
        change.deposed().stream()
                .forEach(at -> changed.set(at, new Seat(seats.get(at).store(), next)));
        change.admitted().forEach((at, store) -> changed.set(at, new Seat(store, next)));
        PSortedMap<String, Term> left = terms.minusAll(change.released());
        if (!changed.equals(seats)) {
            for (var term : terms.entrySet()) {
                left = changed.get(term.getValue().holder()).session() == next ? left.minus(term.getKey()) : left;
            }
        }
        for (String election : change.claimed()) {
            left = left.plus(election, new Term(change.by(), next));
        }
        return new Charter(origin, next, List.copyOf(changed), left);
    }
}
