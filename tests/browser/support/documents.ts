// Writes GraphQL requests from a seed. Most are valid, and the rest have a mistake that a client could make.
import {
  type GraphQLCompositeType,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLSchema,
  type OperationTypeNode,
  doTypesOverlap,
  getNamedType,
  getNullableType,
  isAbstractType,
  isCompositeType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
  isRequiredArgument,
  isRequiredInputField,
  isUnionType,
} from "graphql";

export interface Request {
  query: string;
  variables: Record<string, unknown>;
}

/** What a request may ask for. */
export interface Vocabulary {
  /** The only fields of these types. Other types have all of theirs. */
  fields: Record<string, string[]>;
  /** Values for the arguments and input fields of these names. An optional one without any is left out. */
  values: Record<string, unknown[]>;
}

const MAX_DEPTH = 4;

export class RequestWriter {
  #schema: GraphQLSchema;
  #vocabulary: Vocabulary;
  #state: number;
  #definitions: string[] = [];
  #variables: Record<string, unknown> = {};
  #fragments: { name: string; type: GraphQLCompositeType; text: string }[] = [];

  constructor(schema: GraphQLSchema, vocabulary: Vocabulary, seed: number) {
    this.#schema = schema;
    this.#vocabulary = vocabulary;
    this.#state = seed;
  }

  write(kind: OperationTypeNode): Request {
    const selection = this.#selectionSet(this.#schema.getRootType(kind)!, 0);
    if (this.#slips()) this.#definitions.push("$unused: Int");
    const definitions = this.#definitions.length > 0 ? `(${this.#definitions.join(", ")})` : "";
    const fragments = this.#fragments.map(({ name, type, text }) => `fragment ${name} on ${type.name} ${text}`);
    return { query: [`${kind}${definitions} ${selection}`, ...fragments].join("\n"), variables: this.#variables };
  }

  #selectionSet(type: GraphQLCompositeType, depth: number): string {
    const selections: string[] = [];
    const isSubscription = type === this.#schema.getSubscriptionType();
    do selections.push(this.#selection(type, depth, selections));
    while (selections.length < 4 && this.#chance(isSubscription ? 0.2 : 0.55));
    return `{ ${selections.join(" ")} }`;
  }

  #selection(type: GraphQLCompositeType, depth: number, siblings: string[]): string {
    if (siblings.length > 0 && this.#chance(0.15)) return this.#pick(siblings);
    if (this.#slips()) return this.#pick(["missing", "...Missing", "... on Cell { row }", "... on Seat { row }", "__typename { id }", "{"]);
    if (depth <= MAX_DEPTH && this.#chance(isAbstractType(type) ? 0.65 : 0.2)) return this.#fragment(type, depth);
    const allowed = this.#vocabulary.fields[type.name];
    const fields = Object.values(isUnionType(type) ? {} : type.getFields()).filter((it) => allowed?.includes(it.name) ?? true);
    const isLeaf = (field: GraphQLField<unknown, unknown>) => !isCompositeType(getNamedType(field.type));
    // Left to chance, few requests would reach an interface or a union.
    const abstract = fields.filter((field) => isAbstractType(getNamedType(field.type)));
    const choices = depth >= MAX_DEPTH ? fields.filter(isLeaf) : abstract.length > 0 && this.#chance(0.4) ? abstract : fields;
    // graphql-js lets `__typename` share a key with a field of another type, so it has an alias of its own.
    if (choices.length === 0 || this.#chance(0.05)) return `${this.#alias() && "kind: "}__typename${this.#directives(type)}`;

    const field = this.#pick(choices);
    const given = field.args.filter((it) => this.#isGiven(it.name, isRequiredArgument(it)));
    const values = given.map((it) => `${it.name}: ${this.#argument(it.name, it.type, it.defaultValue !== undefined)}`);
    if (this.#slips()) values.push(values[0] ?? "missing: 1");
    const inner = getNamedType(field.type);
    const selection = isCompositeType(inner) && !this.#slips() ? ` ${this.#selectionSet(inner, depth + 1)}` : "";
    const alias = this.#alias(values.length > 0 && type !== this.#schema.getSubscriptionType() ? 0.8 : 0.1);
    return `${alias}${field.name}${values.length > 0 ? `(${values.join(", ")})` : ""}${this.#directives(type)}${selection}`;
  }

  #fragment(parent: GraphQLCompositeType, depth: number): string {
    const overlaps = (type: GraphQLCompositeType) => doTypesOverlap(this.#schema, type, parent);
    const written = this.#fragments.filter(({ type }) => overlaps(type));
    if (written.length > 0 && this.#chance(0.3)) return `...${this.#pick(written).name}${this.#directives(parent)}`;
    if (this.#chance(0.15)) return `...${this.#directives(parent)} ${this.#selectionSet(parent, depth + 0.5)}`;
    const type = this.#pick(Object.values(this.#schema.getTypeMap()).filter(isCompositeType).filter(overlaps));
    const text = this.#selectionSet(type, depth + 0.5);
    if (this.#chance(0.6)) return `... on ${type.name}${this.#directives(parent)} ${text}`;
    const name = `F${this.#fragments.length}`;
    this.#fragments.push({ name, type, text });
    return `...${name}${this.#directives(parent)}`;
  }

  #alias(chance = 0.1): string {
    return this.#chance(chance) ? `${this.#pick([..."abcdefghijklmnop"])}: ` : "";
  }

  #directives(parent: GraphQLCompositeType): string {
    // graphql-js 16 cannot validate a subscription whose root depends on a variable.
    if (parent === this.#schema.getSubscriptionType()) return "";
    if (this.#slips()) return this.#pick([" @missing", " @skip", " @skip(if: false) @skip(if: false)"]);
    const condition = this.#schema.getDirective("skip")!.args[0]!.type;
    const names = ["skip", "include"].filter(() => this.#chance(0.1));
    return names.map((name) => ` @${name}(if: ${this.#argument("if", condition, false)})`).join("");
  }

  #isGiven(name: string, isRequired: boolean): boolean {
    return isRequired ? !this.#slips() : name in this.#vocabulary.values && this.#chance(0.5);
  }

  /** A literal, a variable, or a literal with variables inside. */
  #argument(name: string, type: GraphQLInputType, hasDefault: boolean, value = this.#value(name, type)): string {
    if (this.#chance(0.35)) return this.#variable(name, type, hasDefault, value);
    return this.#literal(type, value, (name, type, hasDefault, value) => this.#argument(name, type, hasDefault, value));
  }

  #variable(name: string, type: GraphQLInputType, hasDefault: boolean, value: unknown): string {
    const variable = `v${this.#definitions.length}`;
    const ownDefault = this.#chance(0.35) ? ` = ${this.#constant(type, this.#value(name, type))}` : "";
    const mayBeNullable = !isNonNullType(type) || hasDefault || ownDefault !== "" || this.#slips();
    const isNullable = mayBeNullable && this.#chance(0.7);
    const declared = this.#slips() ? "Float" : String(getNullableType(type));
    this.#definitions.push(`$${variable}: ${declared}${isNullable ? "" : "!"}${ownDefault}`);

    const isAbsent = isNullable || ownDefault ? this.#chance(0.5) : this.#slips();
    // For a null condition graphql-js fails the enclosing field, where Gridfold refuses the request.
    const isNull = isNullable ? name !== "if" && this.#chance(0.2) : this.#slips();
    if (!isAbsent) this.#variables[variable] = isNull ? null : value;
    return this.#slips() ? "$undeclared" : `$${variable}`;
  }

  #constant(type: GraphQLInputType, value: unknown): string {
    return this.#literal(type, value, (_name, type, _hasDefault, value) => this.#constant(type, value));
  }

  #literal(
    type: GraphQLInputType,
    value: unknown,
    part: (name: string, type: GraphQLInputType, hasDefault: boolean, value: unknown) => string,
  ): string {
    const [nullable, named] = [getNullableType(type), getNamedType(type)];
    if (Array.isArray(value)) return `[${value.map((it) => part("", isListType(nullable) ? nullable.ofType : type, false, it)).join(", ")}]`;
    if (typeof value !== "object" || value === null) return isEnumType(named) ? String(value) : JSON.stringify(value);
    const fields = Object.entries(value).map(([name, inner]) => {
      const field = isInputObjectType(named) ? named.getFields()[name] : undefined;
      return `${name}: ${field ? part(name, field.type, field.defaultValue !== undefined, inner) : "1"}`;
    });
    return `{ ${[...fields, ...(this.#slips() ? fields : [])].join(", ")} }`;
  }

  #value(name: string, type: GraphQLInputType): unknown {
    if (this.#slips()) return this.#pick([1.5, { missing: 1 }, [[true]], 2 ** 31 + 0.5]);
    const known = this.#vocabulary.values[name];
    if (known) return this.#pick(known);
    const named = getNamedType(type);
    if (isEnumType(named)) return this.#pick(named.getValues()).name;
    if (!isInputObjectType(named)) return named.name === "Boolean" ? this.#chance(0.5) : 1;
    const fields = Object.values(named.getFields()).filter((it) => this.#isGiven(it.name, isRequiredInputField(it)));
    return Object.fromEntries(fields.map((it) => [it.name, this.#value(it.name, it.type)]));
  }

  #slips(): boolean {
    return this.#chance(0.004);
  }

  #pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.#random() * choices.length)]!;
  }

  #chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** A Weyl sequence through MurmurHash3's finaliser, so that neighbouring seeds are unrelated. */
  #random(): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}
