package dev.hustings.views;

import dev.hustings.multicast.Payload;
import java.util.ArrayList;
import java.util.List;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The messages that wait at their sender, kept in the lists that they came in. Immutable.
 *
 * @param size how many messages there are in all
 */
record Backlog(int size, PVector<List<Payload>> requests) {
    static final Backlog EMPTY = new Backlog(0, TreePVector.empty());

    boolean isEmpty() {
        return size == 0;
    }

    Backlog plus(List<Payload> payloads) {
        return payloads.isEmpty() ? this : new Backlog(size + payloads.size(), requests.plus(payloads));
    }

    /** The oldest message, and as many after it as weigh no more than {@code limit} in all. */
    List<Payload> first(long limit) {
        List<Payload> batch = new ArrayList<>();
        long room = limit;
        for (int i = 0; i < requests.size(); i++) {
            for (Payload payload : requests.get(i)) {
                room -= payload.weight();
                if (room < 0 && !batch.isEmpty()) {
                    return List.copyOf(batch);
                }
                batch.add(payload);
            }
        }
        return List.copyOf(batch);
    }

    Backlog withoutFirst(int count) {
        if (count == size) {
            return EMPTY;
        }
        PVector<List<Payload>> rest = requests;
        int left = count;
        while (left >= rest.get(0).size()) {
            left -= rest.get(0).size();
            rest = rest.minus(0);
        }
        return new Backlog(
                size - count, rest.with(0, rest.get(0).subList(left, rest.get(0).size())));
    }
}
