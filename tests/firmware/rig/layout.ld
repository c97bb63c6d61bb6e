/* The linker is given code_start, ram_start and ram_size. */
ENTRY(reset)

SECTIONS {
  .text code_start : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    constructors_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    constructors_end = .;
    *(.ARM.extab*)
  }
  .ARM.exidx : {
    __exidx_start = .;
    *(.ARM.exidx*)
    __exidx_end = .;
  }
  data_image = ALIGN(8);

  /* The first 256 bytes of RAM are rig::notes(). */
  .data ram_start + 256 : AT(data_image) {
    data_start = .;
    *(.data .data.*)
    . = ALIGN(8);
    data_end = .;
  }
  __flash_binary_end = data_image + SIZEOF(.data);
  .bss (NOLOAD) : {
    *(.bss .bss.* COMMON)
    . = ALIGN(8);
    end = .;
  }
  stack_top = ram_start + ram_size;
  /DISCARD/ : { *(.fini_array*) }
}
