// Runs a program of the firmware rig on an emulated RP2040, and exits with its status.
//   node rp2040.js PROGRAM.bin [--load IMAGE --at OFFSET] [--dump FILE] [--note BYTE]
// IMAGE is put into the flash at OFFSET first. FILE gets the first 2 MB of the flash at the end.
// BYTE is the first of rig::notes().
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { RP2040 } from "rp2040js";

const FLASH_BASE = 0x10000000;
const RAM_BASE = 0x20000000;
const NOTES_SIZE = 256;
const PAGE_SIZE = 256;
const SECTOR_SIZE = 4096;

class Board {
  #mcu = new RP2040();
  #seed = 1;
  #writes = 0;
  #cutAt = -1;
  #rebooting = true;
  #stackStart = 0;
  #stackLowest = 0;
  /** @type {number | undefined} */
  #status;

  /**
   * @param {Uint8Array} program
   * @param {number} note
   */
  constructor(program, note) {
    this.#mcu.sram[0] = note;
    this.flash = this.#mcu.flash;
    this.flash.set(program);
    // A real chip faults on what the emulator only logs, such as an unaligned load.
    const fail = (/** @type {string} */ _part, /** @type {string} */ message) => this.#fail(message);
    this.#mcu.logger = { debug() {}, info() {}, warn: fail, error: fail };
    this.#mcu.onBreak = (code) => this.#serve(code);
  }

  /** @returns {number} the program's exit status */
  run() {
    const { core } = this.#mcu;
    while (this.#status === undefined) {
      if (this.#rebooting) this.#boot();
      core.executeInstruction();
      if (core.SP < this.#stackLowest) this.#stackLowest = core.SP;
    }
    return this.#status;
  }

  #boot() {
    const { core, sram } = this.#mcu;
    for (let at = NOTES_SIZE; at < sram.length; at++) sram[at] = this.#random();
    core.VTOR = FLASH_BASE;
    core.PM = false;
    core.reset();
    this.#cutAt = -1;
    this.#rebooting = false;
  }

  /** @returns {number} a byte */
  #random() {
    this.#seed ^= this.#seed << 13;
    this.#seed ^= this.#seed >>> 17;
    this.#seed ^= this.#seed << 5;
    return (this.#seed >>> 8) & 0xff;
  }

  /**
   * @param {string} message
   * @returns {never}
   */
  #fail(message) {
    throw new Error(`${message}, at 0x${this.#mcu.core.PC.toString(16)}`);
  }

  /** @param {number} code */
  #serve(code) {
    const { core } = this.#mcu;
    const [request, first, second, third] = core.registers;
    // In the order of rig::Request.
    const requests = [
      () => (this.#status = first),
      () => process.stdout.write(Uint8Array.from({ length: second }, (_, i) => this.#mcu.readUint8(first + i))),
      () => core.cycles,
      () => this.#writes,
      () => (this.#cutAt = this.#writes + first),
      () => (this.#rebooting = true),
      () => this.#write(first, second, SECTOR_SIZE, () => 0xff),
      () => this.#program(first, second, third),
      () => this.#watchStack(),
    ];
    if (code !== 1 || request >= requests.length) this.#fail("the program hit a trap");
    core.registers[0] = Number(requests[request]());
  }

  #watchStack() {
    const used = this.#stackStart - this.#stackLowest;
    this.#stackStart = this.#stackLowest = this.#mcu.core.SP;
    return used;
  }

  /**
   * @param {number} offset
   * @param {number} size
   * @param {number} source
   */
  #program(offset, size, source) {
    if (source < RAM_BASE) this.#fail("the bytes to program are not in RAM");
    this.#write(offset, size, PAGE_SIZE, (i) => this.flash[offset + i] & this.#mcu.readUint8(source + i));
  }

  /**
   * @param {number} offset
   * @param {number} size
   * @param {number} unit what both must be multiples of
   * @param {(index: number) => number} wanted
   */
  #write(offset, size, unit, wanted) {
    if (offset % unit !== 0 || size % unit !== 0) this.#fail(`a flash write is not in multiples of ${unit}`);
    if (!this.#mcu.core.PM) this.#fail("a flash write runs with interrupts on");
    const torn = this.#writes++ === this.#cutAt;
    for (let i = 0; i < size; i++) {
      this.flash[offset + i] ^= (this.flash[offset + i] ^ wanted(i)) & (torn ? this.#random() : 0xff);
    }
    this.#rebooting = torn;
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    load: { type: "string" },
    at: { type: "string", default: "0" },
    dump: { type: "string" },
    note: { type: "string", default: "0" },
  },
});
const board = new Board(readFileSync(positionals[0]), Number(values.note));
if (values.load !== undefined) board.flash.set(readFileSync(values.load), Number(values.at));
process.exitCode = board.run();
if (values.dump !== undefined) writeFileSync(values.dump, board.flash.subarray(0, 2 * 1024 * 1024));
