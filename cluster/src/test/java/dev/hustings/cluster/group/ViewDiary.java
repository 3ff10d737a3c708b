package dev.hustings.cluster.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.views.GroupEvent;
import dev.hustings.views.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;

/** An application of a group with views, which remembers what it delivered in each. */
final class ViewDiary implements Consumer<GroupEvent> {
    final CompletableFuture<Membership> member = new CompletableFuture<>();

    private final Map<View, List<Long>> delivered = new LinkedHashMap<>();
    private View view;

    static ViewDiary join(ActorSystem<?> system, Group<GroupEvent> group) {
        var diary = new ViewDiary();
        diary.member.complete(group.join(system, diary));
        return diary;
    }

    @Override
    public synchronized void accept(GroupEvent event) {
        if (event instanceof GroupEvent.Installed installed) {
            view = installed.view();
            delivered.put(view, new ArrayList<>());
        } else if (event instanceof GroupEvent.Delivered run) {
            run.payloads().forEach(payload -> delivered.get(view).add(payload.number()));
        }
    }

    /** The positions in the current view. */
    synchronized List<Integer> positions() {
        return view == null ? List.of() : view.positions().stream().boxed().toList();
    }

    synchronized List<View> views() {
        return List.copyOf(delivered.keySet());
    }

    synchronized List<Long> numbers() {
        return delivered.values().stream().flatMap(List::stream).toList();
    }

    /** Whatever change of view both made, they delivered the same before it; and neither delivered anything twice. */
    void assertAgreesWith(ViewDiary other) {
        List<View> mine = views();
        for (int i = 1; i < mine.size(); i++) {
            if (Collections.indexOfSubList(other.views(), mine.subList(i - 1, i + 1)) >= 0) {
                assertThat(deliveredIn(mine.get(i - 1))).isEqualTo(other.deliveredIn(mine.get(i - 1)));
            }
        }
        assertThat(mine.stream().filter(other.views()::contains).toList())
                .isNotEmpty()
                .isEqualTo(other.views().stream().filter(mine::contains).toList());
        assertThat(numbers()).doesNotHaveDuplicates();
    }

    private synchronized Set<Long> deliveredIn(View past) {
        return Set.copyOf(delivered.get(past));
    }
}
