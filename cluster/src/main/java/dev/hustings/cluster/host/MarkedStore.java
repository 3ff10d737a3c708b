package dev.hustings.cluster.host;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.links.Life;
import dev.hustings.engine.Stable;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps a random mark beside each save, by which other members tell this store from one that replaced it. */
final class MarkedStore implements Store {
    record Marked(long mark, Optional<Object> saved) {}

    private final Store store;
    private long mark = ThreadLocalRandom.current().nextLong();
    private int starts;

    MarkedStore(Store store) {
        this.store = store;
    }

    /** The life that begins with what {@link #load} gave. */
    Life life() {
        return new Life(mark, starts + 1);
    }

    @Override
    public Optional<Stable> load() {
        return store.load().map(stable -> {
            var marked = (Marked) requireNonNull(stable.saved());
            mark = marked.mark();
            starts = stable.incarnation() + 1;
            return new Stable(stable.incarnation(), marked.saved().orElse(null));
        });
    }

    @Override
    public void save(Stable stable) {
        store.save(new Stable(stable.incarnation(), new Marked(mark, Optional.ofNullable(stable.saved()))));
    }
}
