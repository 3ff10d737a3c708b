package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * What the others have told a voter: the ground of its lease, and of its accusations. It counts itself in each majority.
 *
 * @param answers each position's latest
 * @param settled each position's highest settled epoch
 * @param doubtedAt when it last began to suspect someone
 */
record Support(PSortedMap<Integer, Message.Answer> answers, PSortedMap<Integer, Long> settled, Duration doubtedAt) {
    static final Support NONE = new Support(TreePMap.empty(), TreePMap.empty(), Duration.ZERO);

    Support answered(int by, Message.Answer answer) {
        Message.Answer earlier = answers.get(by);
        return earlier != null && earlier.at().compareTo(answer.at()) > 0
                ? this
                : new Support(answers.plus(by, answer), settled, doubtedAt);
    }

    Support settledAt(int position, long epoch) {
        return epoch > settled.getOrDefault(position, 0L)
                ? new Support(answers, settled.plus(position, epoch), doubtedAt)
                : this;
    }

    Support doubting(Duration now) {
        return new Support(answers, settled, now);
    }

    Support inNewSession() {
        return new Support(TreePMap.empty(), settled, doubtedAt);
    }

    /** When it sent the latest beat that a majority has answered. Its lease runs from then, not from the answers. */
    Optional<Duration> renewedAt(Seats seats, Duration now) {
        List<Duration> times = new ArrayList<>(List.of(now));
        answers.forEach((position, answer) -> times.add(answer.at()));
        return ofMajority(times, seats);
    }

    /** The epoch up to which a majority has settled, so that no lease of anyone deposed by then is valid. */
    long cleared(Seats seats) {
        return ofMajority(new ArrayList<>(settled.values()), seats).orElse(0L);
    }

    /** Those of its suspects that a majority suspects too, in answers to beats since it began to. */
    IntSet deserted(IntSet suspects, Seats seats, long epoch, Duration freshAfter) {
        return IntSet.of(suspects.stream().filter(suspect -> {
            long seconders = answers.values().stream()
                    .filter(answer -> answer.epoch() == epoch
                            && answer.at().compareTo(doubtedAt) >= 0
                            && answer.at().compareTo(freshAfter) > 0
                            && answer.suspects().contains(suspect))
                    .count();
            return seconders + 1 >= seats.majority();
        }));
    }

    private static <T extends Comparable<T>> Optional<T> ofMajority(List<T> values, Seats seats) {
        values.sort(Comparator.reverseOrder());
        return values.size() < seats.majority() ? Optional.empty() : Optional.of(values.get(seats.majority() - 1));
    }
}
