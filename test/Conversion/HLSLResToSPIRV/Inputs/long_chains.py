"""long_chains.py SHAPE COUNT: prints a shader with COUNT steps of one shape in a row."""
import sys

BUFFER = "!hlslres.structured_buffer<i32, writable>"
STORE = f"hlslres.buffer.store %v#, %out[@] : i32, {BUFFER}"

# In a step, # is its number and @ the next one.
SHAPES = {
    "ifs": f"cf.cond_br %c#, ^then#, ^s@\n^then#:\n{STORE}\ncf.br ^s@",
    "loops": f"{STORE}\ncf.cond_br %c#, ^s#, ^s@",
    "returns": f"cf.cond_br %c#, ^then#, ^s@\n^then#:\n{STORE}\nreturn",
    "exits": "cf.cond_br %c#, ^end(%v# : i32), ^s@",
    "else-ifs": f"cf.cond_br %c#, ^then#, ^s@\n^then#:\n{STORE}\ncf.br ^end(%v# : i32)",
    "loop-exits": (f"cf.cond_br %c#, ^end(%v# : i32), ^latch#\n^latch#:\n{STORE}\n"
                   "%d# = arith.cmpi ult, %v#, %id : i32\ncf.cond_br %d#, ^s#, ^s@"),
    "switches": (f"cf.switch %v# : i32, [default: ^s@, 1: ^end(%v# : i32), 2: ^then#]\n^then#:\n{STORE}\n"
                 "cf.br ^end(%id : i32)"),
    "nested": f"cf.cond_br %c#, ^s@, ^join#\n^join@:\n{STORE}\ncf.br ^join#",
}


def main() -> None:
    shape, count = sys.argv[1], int(sys.argv[2])
    print(f"""hlslres.resource @Out : {BUFFER} vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {{
%id = hlslres.system_value group_index : i32
%out = hlslres.handle_from_binding @Out : {BUFFER}
cf.br ^s0""")
    step = (f"^s#:\n%v# = hlslres.buffer.load %out[#] : {BUFFER} -> i32\n"
            f"%c# = arith.cmpi eq, %v#, %id : i32\n{SHAPES[shape]}")
    for index in range(count):
        print(step.replace("#", str(index)).replace("@", str(index + 1)))
    print(f"^s{count}:")
    if shape == "nested":
        print(f"cf.br ^join{count}\n^join0:")
    print(f"cf.br ^end(%id : i32)\n^end(%result: i32):\nhlslres.buffer.store %result, %out[0] : i32, {BUFFER}")
    print("return\n}")


if __name__ == "__main__":
    main()
