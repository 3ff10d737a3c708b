package dev.hustings.views;

import dev.hustings.values.IntMap;
import dev.hustings.views.GroupMessage.Batch;
import dev.hustings.views.GroupMessage.Data;
import java.util.List;

/**
 * What a member keeps of the messages of one view. A batch is kept until it is stable, that is, delivered by the whole
 * view, because any member may have to pass it on for a sender that has crashed.
 */
record ViewLog(View view, IntMap<Feed> feeds) {
    /**
     * One sender's batches.
     *
     * @param kept those that follow the stable ones; never more than a window
     */
    record Feed(long stable, long delivered, List<Batch> kept) {
        static final Feed EMPTY = new Feed(0, 0, List.of());

        long held() {
            return stable + kept.size();
        }

        /** Within one view, two feeds of a sender with the same bounds hold the same batches. */
        boolean hasTheBoundsOf(Feed other) {
            return stable == other.stable && delivered == other.delivered && held() == other.held();
        }

        Batch batch(long index) {
            return kept.get((int) (index - stable - 1));
        }

        Feed holding(Batch next) {
            Batch[] more = kept.toArray(new Batch[kept.size() + 1]);
            more[kept.size()] = next;
            return new Feed(stable, delivered, List.of(more));
        }

        Feed deliveredTo(long index) {
            return new Feed(stable, index, kept);
        }

        Feed stableTo(long index) {
            return index <= stable
                    ? this
                    : new Feed(index, delivered, List.copyOf(kept.subList((int) (index - stable), kept.size())));
        }
    }

    static ViewLog of(View view) {
        return new ViewLog(view, IntMap.empty());
    }

    Feed feed(int sender) {
        return feeds.at(sender, Feed.EMPTY);
    }

    ViewLog with(int sender, Feed feed) {
        return feed.hasTheBoundsOf(feed(sender)) ? this : new ViewLog(view, feeds.with(sender, feed));
    }

    Data data(int sender, long index) {
        Feed feed = feed(sender);
        return new Data(view.id(), sender, index, feed.stable, feed.batch(index));
    }

    /** The paper's I-Msg, at the member with this position. */
    Cut delivered(int holder) {
        return new Cut(feeds.entrySet().stream()
                .filter(feed -> feed.getValue().delivered > feed.getValue().stable)
                .map(feed -> new Cut.Mark(feed.getKey(), feed.getValue().delivered, holder))
                .toList());
    }

    /** The marks of the cut that lie beyond what is held here. */
    List<Cut.Mark> lacks(Cut cut) {
        return cut.marks().stream()
                .filter(mark -> mark.batches() > feed(mark.sender()).held())
                .toList();
    }
}
