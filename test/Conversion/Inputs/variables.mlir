// One of each operation on variables.
!Shared = !hlslres.ref<i32, groupshared>
hlslres.global groupshared @total : i32

func.func @f(%i: i32) {
  %local = hlslres.variable : !hlslres.ref<i32>
  hlslres.store %i, %local[] : i32, !hlslres.ref<i32>
  %value = hlslres.load %local[] : !hlslres.ref<i32> -> i32
  hlslres.debug_value #hlslres.local<name = "local", type = i32>[] = %value : i32
  %total = hlslres.address_of @total : !Shared
  %old = hlslres.atomic add %total[], %value : !Shared, i32
  hlslres.barrier group_memory|group_sync
  return
}
