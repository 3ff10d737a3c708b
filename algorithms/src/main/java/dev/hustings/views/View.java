package dev.hustings.views;

import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import java.util.Collections;
import java.util.List;

/**
 * A view of the group.
 *
 * @param members in order of position, at most one for each
 * @param positions those of the members, which spares each of them a pass over the list
 */
public record View(ViewId id, List<Member> members, IntSet positions) {
    public View {
        members = List.copyOf(members);
    }

    public View(ViewId id, List<Member> members) {
        this(id, members, IntSet.of(members.stream().mapToInt(Member::position)));
    }

    /** The view that its first member names before any change. */
    static View initial(List<Member> members) {
        return new View(new ViewId(members.get(0), 0, 0), members);
    }

    public int size() {
        return members.size();
    }

    public boolean contains(Member member) {
        return indexOf(member) >= 0;
    }

    /** Negative if the view does not name this incarnation. */
    int indexOf(Member member) {
        return Collections.binarySearch(members, member);
    }

    /** The member at a position that is in the view. */
    Member at(int position) {
        return members.get(rankOf(position));
    }

    /** The index among the members of a position that is in the view. */
    int rankOf(int position) {
        // In a view of everyone, which is the usual one, nothing need be searched.
        if (position < members.size() && members.get(position).position() == position) {
            return position;
        }
        int found = indexOf(Member.first(position));
        return found >= 0 ? found : -found - 1;
    }

    List<Member> membersAt(IntSet some) {
        return some.stream().mapToObj(this::at).toList();
    }

    @Override
    public String toString() {
        return id + " {" + Text.some(members, Member::toString) + "}";
    }
}
